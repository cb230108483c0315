python_environment = {'PYTHONPATH': python_path, 'PYTHONDONTWRITEBYTECODE': '1'}
test(
  'python',
  python_installation,
  args: python_tests + [meson.current_source_dir()],
  env: python_environment,
  depends: python_package,
  timeout: 300,
)

scene = custom_target(
  input: '../../examples/export_scene.py',
  output: 'scene.data',
  command: [python_installation, '@INPUT@', '@OUTPUT@'],
  env: python_environment,
  depends: python_package,
)
scene_test = executable(
  'scene_test',
  'scene_test.cpp',
  include_directories: '..',
  cpp_args: test_arguments,
  dependencies: [cairn_dep, doctest],
  link_with: support,
  override_options: test_options,
)
test('scene', scene_test, env: {'CAIRN_SCENE': scene.full_path()}, depends: scene)
