# Only Open MPI's header is needed here: cluster.c loads the library when it is asked for.
mpi = dependency('ompi-c', required: get_option('mpi'))

study_runner_lib = static_library('study_runner',
  'bytes.c', 'digest.c', 'journal.c', 'launcher.c', 'ledger.c', 'reply.c', 'run_inputs.c', 'runner.c', 'workers.c',
  mpi.found() ? 'cluster.c' : 'cluster_absent.c',
  c_args: '-DROUSE_MPI_LIBRARY="libmpi.so.40"',
  dependencies: [model_dep, libuv, zlib, mpi.partial_dependency(compile_args: true).as_system()])

study_runner_dep = declare_dependency(link_with: study_runner_lib, dependencies: [model_dep, libuv, zlib])

# The lint analyses every source, and needs a compile command for each.
if mpi.found()
  static_library('study_cluster_absent', 'cluster_absent.c', dependencies: model_dep, build_by_default: false)
endif
