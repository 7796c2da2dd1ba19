assert new File(basedir, 'build.log').text.contains('Tests run: 6, Failures: 0, Errors: 0, Skipped: 0')
assert new File(basedir, 'target/surefire-reports/rowsmith-parity.md').text.contains('keeps shipped lines()')
