package dev.rowsmith;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaCall;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.Set;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final JavaClasses LIBRARY = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages(
                    "dev.rowsmith.factory",
                    "dev.rowsmith.domain",
                    "dev.rowsmith.values",
                    "dev.rowsmith.engine",
                    "dev.rowsmith.assertions",
                    "dev.rowsmith.junit",
                    "dev.rowsmith.generator");
    private static final String[] ENGINE_BLIND = {
        "dev.rowsmith.factory..", "dev.rowsmith.domain..", "dev.rowsmith.assertions.."
    };

    @Test
    void modulesDependOneWay() {
        layeredArchitecture()
                .consideringOnlyDependenciesInLayers()
                .layer("factory")
                .definedBy("dev.rowsmith.factory..")
                .layer("domain")
                .definedBy("dev.rowsmith.domain..")
                .layer("assertions")
                .definedBy("dev.rowsmith.assertions..")
                .layer("junit")
                .definedBy("dev.rowsmith.junit..")
                .layer("generator")
                .definedBy("dev.rowsmith.generator..")
                .whereLayer("factory")
                .mayNotAccessAnyLayer()
                .whereLayer("domain")
                .mayOnlyAccessLayers("factory")
                .whereLayer("assertions")
                .mayOnlyAccessLayers("factory")
                .whereLayer("generator")
                .mayOnlyAccessLayers("factory")
                .whereLayer("junit")
                .mayOnlyAccessLayers("factory", "assertions")
                .check(LIBRARY);
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("dev.rowsmith.(**)").should().beFreeOfCycles().check(LIBRARY);
    }

    @Test
    void factoriesAndAssertionsKnowNoEngineAndNoTestFramework() {
        noClasses()
                .that()
                .resideInAnyPackage(ENGINE_BLIND)
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.apache.spark.sql.classic..",
                        "org.apache.spark.sql.connect..",
                        "org.apache.spark.sql.execution..",
                        "org.apache.spark.rdd..",
                        "org.apache.spark.api.java..",
                        "org.apache.spark.sql.api.java..",
                        "org.junit..",
                        "org.opentest4j..")
                .check(LIBRARY);
    }

    @Test
    void factoriesAndAssertionsUseNothingThatConnectLacks() {
        Set<String> banned = Set.of(
                "rdd",
                "javaRDD",
                "toJavaRDD",
                "sparkContext",
                "queryExecution",
                "sessionState",
                "udf",
                "udaf",
                "map",
                "flatMap",
                "mapPartitions",
                "foreach",
                "foreachPartition");
        DescribedPredicate<JavaCall<?>> isBanned = DescribedPredicate.describe(
                "needs Classic or a UDF",
                call -> call.getTargetOwner().getPackageName().equals("org.apache.spark.sql")
                        && !call.getTarget().getFullName().contains("functions.map(")
                        && banned.contains(call.getName()));

        noClasses()
                .that()
                .resideInAnyPackage(ENGINE_BLIND)
                .should()
                .callMethodWhere(isBanned)
                .check(LIBRARY);
    }

    @Test
    void onlyTheEngineAndGuardClassesTouchAnEngine() {
        noClasses()
                .that()
                .resideInAPackage("dev.rowsmith.junit..")
                .and()
                .resideOutsideOfPackage("dev.rowsmith.engine.internal..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.apache.spark.sql.classic..",
                        "org.apache.spark.sql.connect..",
                        "org.apache.spark.sql.execution..",
                        "org.apache.spark.sql.catalyst.plans..")
                .check(LIBRARY);
    }

    @Test
    void theDomainClassesUseOnlyWhatUsersCan() {
        classes()
                .that()
                .resideInAPackage("dev.rowsmith.domain..")
                .should()
                .onlyDependOnClassesThat(DescribedPredicate.not(resideInAPackage("dev.rowsmith..internal..")))
                .check(LIBRARY);
    }
}
