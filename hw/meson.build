registers_dep = declare_dependency(include_directories: 'regs')

subdir('rtl')
subdir('sim')
subdir('fpga')
