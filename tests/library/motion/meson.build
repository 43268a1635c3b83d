test('motion', executable('test-motion', 'test_motion.c', dependencies: [motion_dep, devs_dep, criterion]))
