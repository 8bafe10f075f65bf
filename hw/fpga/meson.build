test('synthesis', find_program('synth.py'), args: 'check', protocol: 'tap', timeout: 900)
