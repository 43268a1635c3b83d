fuzzed_lib = static_library('fuzzed', 'readers.c', dependencies: [cli_dep, conveyor_dep, traffic_dep, simnet_dep, system_dep])
fuzzed_dep = declare_dependency(link_with: fuzzed_lib, dependencies: [cli_dep, conveyor_dep, traffic_dep, simnet_dep, system_dep])

# Only `./dev fuzz` builds it, with Clang.
executable('fuzzer', 'fuzzer.c', dependencies: fuzzed_dep, link_args: '-fsanitize=fuzzer', build_by_default: false)

replay = executable('replay', 'replay.c', dependencies: fuzzed_dep)
test('fuzz-inputs', python, args: files('test_inputs.py'), depends: replay, timeout: 120,
  env: {'REPLAY': replay.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'})
