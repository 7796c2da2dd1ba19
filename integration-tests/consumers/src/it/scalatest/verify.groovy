assert new File(basedir, 'build.log').text.contains('All tests passed')

def reports = new File(basedir, 'target/surefire-reports')
def trap = new File(reports, 'TEST-com.example.ViewTrapSuite.xml').text
assert trap.findAll(/(?<=<testcase\s{1,20}name=")[^"]+/) == [
    'a replaced view gives one row on Classic and none on Connect [Classic]',
    'frames from a factory give one row on both [Classic]',
    'a replaced view gives one row on Classic and none on Connect [Connect]',
    'frames from a factory give one row on both [Connect]']

// Each suite has added itself to one report.
def parity = new File(reports, 'rowsmith-parity.md').text
assert parity.startsWith('# Engine parity: green')
assert ['ViewTrapSuite', 'RevenueSuite', 'TypedRowsSuite'].every { parity.contains("com.example.$it > ") }
