project(
  'cairn',
  'cpp',
  version: '2.0.0',
  license: 'Zlib',
  meson_version: '>=1.0.0',
  default_options: ['cpp_std=c++20', 'buildtype=release', 'warning_level=3', 'default_library=static'],
)

cpp = meson.get_compiler('cpp')
is_top_level = not meson.is_subproject()
is_wheel = get_option('python') == 'wheel'
is_installed = is_top_level and not is_wheel
is_windows = host_machine.system() == 'windows'
is_msvc = cpp.get_argument_syntax() == 'msvc'
is_wasm = host_machine.system() == 'emscripten'
prefers_wraps = get_option('wrap_mode') == 'forcefallback'
# A subproject gets its parent's language level, unless each target names its own.
language = ['cpp_std=c++20']

if is_msvc
  # These warn that an exported class has members of the standard library.
  add_project_arguments('/wd4251', '/wd4275', language: 'cpp')
else
  add_project_arguments('-Wconversion', '-Wshadow', language: 'cpp')
endif

if cpp.get_id() == 'gcc' and cpp.version().version_compare('<13')
  # It warns falsely about `"text" + std::string` at -O3.
  add_project_arguments('-Wno-restrict', language: 'cpp')
endif

if cpp.get_id() == 'gcc' and get_option('b_pch')
  # Without it, ccache overlooks a change to a header that is precompiled, and gives stale objects.
  add_project_arguments('-fpch-deps', language: 'cpp')
endif

if cpp.get_id() == 'gcc' and get_option('unity') == 'on'
  # Joined files compile a tenth faster if GCC collects no garbage before it has a gigabyte.
  add_project_arguments('--param=ggc-min-heapsize=1000000', language: 'cpp')
endif

programs = []
subdir('base')
if get_option('tests').disable_auto_if(not is_top_level).allowed()
  subdir('examples')
  subdir('tests')
endif
if get_option('benchmark')
  subdir('tests/bench')
endif
if get_option('fuzzers')
  subdir('tests/fuzz')
endif
alias_target('programs', cairn_library, programs)
