python_sources = files('errors.cpp', 'from_python.cpp', 'number_buffer.cpp', 'module.cpp', 'to_python.cpp', 'value_classes.cpp')
python_installation = import('python').find_installation(pure: false)
pybind11 = dependency('pybind11', include_type: 'system')

# The package is put together in the build folder of this name, from which the tests import it.
subdir('cairn')
python_path = meson.current_build_dir()
