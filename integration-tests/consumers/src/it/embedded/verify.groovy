def log = new File(basedir, 'build.log').text
assert log.findAll(/ran on \w+/) == ['ran on classic', 'ran on connect', 'ran on classic', 'ran on connect']
assert log.contains('planted failure')
