dice = executable('dice', 'dice.c', dependencies: cli_dep)

test('study statistics', executable('test-study', 'test_statistics.c', dependencies: [study_dep, criterion]))

study_env = {'DICE': dice.full_path(), 'ROUSE': rouse.full_path(), 'PYTHONDONTWRITEBYTECODE': '1'}
study_tests = ['sweep', 'compare', 'resume', 'launchers']
mpirun = find_program('mpirun', required: false)
if mpi.found() and mpirun.found()
  study_env += {'MPIRUN': mpirun.full_path()}
  study_tests += 'ranks'
endif

foreach name : study_tests
  test('study ' + name, python, args: files('test_@0@.py'.format(name)), env: study_env, depends: [dice, rouse],
    timeout: 300)
endforeach

subdir('improve')
subdir('jams')
