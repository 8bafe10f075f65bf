cmocka_dep = dependency('cmocka')

subdir('guest')
subdir('hw')
subdir('driver')
subdir('lib')
