assert new File(basedir, 'build.log').text.findAll(/ran on \w+/) == ['ran on classic']
