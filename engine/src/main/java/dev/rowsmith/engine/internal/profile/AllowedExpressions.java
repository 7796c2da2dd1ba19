package dev.rowsmith.engine.internal.profile;

import static scala.jdk.javaapi.CollectionConverters.asJava;

import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Base64;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.StringRepeat;
import org.apache.spark.sql.catalyst.expressions.aggregate.Average;
import org.apache.spark.sql.catalyst.expressions.aggregate.Max;
import org.apache.spark.sql.catalyst.expressions.aggregate.Min;
import org.apache.spark.sql.catalyst.expressions.aggregate.Sum;
import org.apache.spark.sql.catalyst.expressions.objects.StaticInvoke;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;

/**
 * The expressions that an allowed plan may have: built into Spark, deterministic, and blind to partitions. They are
 * listed by name, since not every version of Spark has every class.
 */
final class AllowedExpressions {
    private static final String PACKAGE = "org.apache.spark.sql.catalyst.";
    private static final int MOST_REPEATS = 100;

    /** Functions of one row that have a value for all arguments. */
    private static final Set<String> NEVER_THROW = names("""
            AttributeReference Literal Alias SortOrder KnownNotNull KnownFloatingPointNormalized NormalizeNaNAndZero
            And Or Not IsNull IsNotNull IsNaN EqualTo EqualNullSafe LessThan LessThanOrEqual GreaterThan
            GreaterThanOrEqual In InSet If CaseWhen Coalesce NaNvl Greatest Least BitwiseAnd BitwiseOr BitwiseXor
            Upper Lower Length OctetLength Concat ConcatWs StartsWith EndsWith Contains UnscaledValue
            CreateNamedStruct GetStructField CreateArray Size MapKeys MapValues ArrayDistinct
            ArrayExists ArrayFilter ArrayTransform LambdaFunction NamedLambdaVariable Explode PosExplode""");

    /** Functions of one row that may throw. {@link RowChecks} evaluates them on every row. */
    private static final Set<String> MAY_THROW = names("""
            Cast Add Subtract Multiply Divide IntegralDivide Remainder Pmod UnaryMinus Abs MakeDecimal CheckOverflow
            Round BRound Floor Ceil ShiftLeft ShiftRight Murmur3Hash XxHash64 Md5 Sha2
            Substring StringTrim StringTrimLeft StringTrimRight StringReplace StringSplit InitCap Like RLike
            RegExpReplace RegExpExtract GetArrayItem GetMapValue ElementAt ArrayContains SortArray CreateMap
            Year Quarter Month DayOfMonth DayOfWeek Hour Minute Second DateAdd DateSub DateDiff AddMonths LastDay
            TruncDate TruncTimestamp""");

    /** Aggregates that are commutative and associative, and functions of a row's place in a sorted window. */
    private static final Set<String> OVER_ROWS = names("""
            AggregateExpression Count BitAndAgg BitOrAgg BitXorAgg
            WindowExpression WindowSpecDefinition SpecifiedWindowFrame UnboundedPreceding$ UnboundedFollowing$
            CurrentRow$ RowNumber Rank DenseRank PercentRank CumeDist NTile Lag Lead""");

    private AllowedExpressions() {}

    static boolean isAllowed(Expression root) {
        return isAllowedItself(root) && asJava(root.children()).stream().allMatch(AllowedExpressions::isAllowed);
    }

    /** Whether the expression may throw although its arguments have values. */
    static boolean mayThrow(Expression expression) {
        if (expression instanceof Cast cast) {
            return !cast.dataType().equals(DataTypes.StringType)
                    && !(cast.child().dataType().equals(DataTypes.IntegerType)
                            && cast.dataType().equals(DataTypes.LongType));
        }
        return MAY_THROW.contains(name(expression));
    }

    static boolean isFloatingPoint(DataType type) {
        return type.equals(DataTypes.DoubleType) || type.equals(DataTypes.FloatType);
    }

    private static boolean isAllowedItself(Expression expression) {
        if (expression instanceof Literal || expression instanceof Cast) {
            return AllowedValues.hasPlainType(expression.dataType());
        }
        if (expression instanceof Sum || expression instanceof Average) {
            return expression.children().head().dataType() instanceof NumericType;
        }
        if (expression instanceof Min || expression instanceof Max) {
            // Of 0.0 and -0.0 the first wins. RowChecks looks for -0.0, but not inside a nested value.
            DataType type = expression.dataType();
            return isFloatingPoint(type) || !type.existsRecursively(AllowedExpressions::isFloatingPoint);
        }
        if (expression instanceof StringRepeat repeat) {
            return repeat.times() instanceof Literal times
                    && times.value() instanceof Integer count
                    && count <= MOST_REPEATS;
        }
        if (expression instanceof StaticInvoke call) {
            return call.staticObject().equals(Base64.class);
        }
        String name = name(expression);
        return NEVER_THROW.contains(name) || MAY_THROW.contains(name) || OVER_ROWS.contains(name);
    }

    private static String name(Expression expression) {
        Class<?> type = expression.getClass();
        return type.getName().startsWith(PACKAGE) ? type.getSimpleName() : "";
    }

    private static Set<String> names(String text) {
        return Set.of(text.split("\\s+", -1));
    }
}
