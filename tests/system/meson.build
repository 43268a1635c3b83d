test('system', executable('test-system', 'test_own_kind.c', dependencies: [system_dep, scratch_dep]), timeout: 120)
