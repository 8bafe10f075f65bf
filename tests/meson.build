cmocka_dep = dependency('cmocka')

subdir('reference')
subdir('guest')
subdir('hw')
subdir('driver')
subdir('lib')
subdir('lists')
subdir('maps')
