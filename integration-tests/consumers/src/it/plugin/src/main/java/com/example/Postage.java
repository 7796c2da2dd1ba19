package com.example;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;

/** Reaches the project's classes in each way that Spark has: by a UDF, by a lambda, and from generated code. */
public final class Postage {
    public static class Parcel {
        private int kilos;

        public int getKilos() {
            return kilos;
        }

        public void setKilos(int kilos) {
            this.kilos = kilos;
        }
    }

    private Postage() {}

    public static Dataset<Row> total(SparkSession spark, Dataset<Row> parcels) throws IOException {
        spark.udf()
                .register("postage", (UDF1<Integer, Integer>) kilos -> kilos * Tariff.PER_KILO, DataTypes.IntegerType);
        parcels.repartition(2)
                .as(Encoders.bean(Parcel.class))
                .map((MapFunction<Parcel, Parcel>) parcel -> parcel, Encoders.bean(Parcel.class))
                .createOrReplaceTempView("parcels");
        try (InputStream sql = Postage.class.getResourceAsStream("/postage.sql")) {
            return spark.sql(new String(sql.readAllBytes(), StandardCharsets.UTF_8));
        }
    }
}
