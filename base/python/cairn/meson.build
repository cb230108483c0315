python_package = [
  python_installation.extension_module(
    '_native',
    python_sources,
    include_directories: private_headers,
    dependencies: [cairn_dep, pybind11, python_installation.dependency().as_system()],
    override_options: language,
    install: is_wheel,
    subdir: 'cairn',
  ),
]

foreach name : ['__init__.py', '_documents.py', '_errors.py', '_files.py', '_native.pyi', '_tools.py', '_values.py', 'py.typed']
  python_package += import('fs').copyfile(name)
  if is_wheel
    python_installation.install_sources(name, subdir: 'cairn')
  endif
endforeach
