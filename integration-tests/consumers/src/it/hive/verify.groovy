assert new File(basedir, 'build.log').text =~ /Tests run: [1-9]\d*, Failures: 0, Errors: 0, Skipped: 0/
assert ['metastore_db', 'derby.log', 'spark-warehouse'].findAll { new File(basedir, it).exists() } == []
