kernel_bench = executable('kernel-bench',
  'churn.c', 'devstone.c', 'kernel_bench.c', 'mm1.c', 'phold.c', 'refine.c',
  dependencies: devs_dep)
