import java.util.zip.ZipFile

// No Spark, no logging back end, and no Jackson, Guava or Commons that could displace Spark's own.
def jars = new File(basedir, 'target/dependency').listFiles()
assert jars.collect { it.name.replaceAll(/-\d.*/, '') }.findAll { !it.startsWith('rowsmith-') }.sort() == [
    'aircompressor', 'assertj-core', 'byte-buddy', 'classgraph', 'datafaker', 'fastcsv', 'jspecify', 'libphonenumber',
    'picocli', 'rgxgen', 'snakeyaml', 'univocity-parsers']

// Nor is any of them packed inside a jar under its own name.
def foreign = ~'(?!.*/RowsmithSparkSession)(org/(apache|slf4j)|com/fasterxml|com/google/common|scala)/.*\\.class|log4j2?\\.(xml|properties)'
assert jars.collectMany { new ZipFile(it).withCloseable { zip -> zip.entries().toList()*.name.grep(foreign) } } == []
