# libzip for stored and deflated entries, without AES and without its programs.
project('libzip', 'c', version: '1.11.3', license: 'BSD-3-Clause', default_options: ['warning_level=0'])

cc = meson.get_compiler('c')
is_windows = host_machine.system() == 'windows'
python = import('python').find_installation()

version = meson.project_version().split('.')
types = configuration_data(
  {
    'libzip_VERSION': meson.project_version(),
    'libzip_VERSION_MAJOR': version[0],
    'libzip_VERSION_MINOR': version[1],
    'libzip_VERSION_PATCH': version[2],
    'LIBZIP_TYPES_INCLUDE': '#include <inttypes.h>',
    'ZIP_STATIC': true,
  },
)
foreach bits : ['8', '16', '32', '64']
  types.set('ZIP_INT' + bits + '_T', 'int' + bits + '_t')
  types.set('ZIP_UINT' + bits + '_T', 'uint' + bits + '_t')
endforeach
configure_file(input: 'zipconf.h.in', output: 'zipconf.h', configuration: types, format: 'cmake')

settings = configuration_data({'HAVE_STDBOOL_H': true, 'SIZEOF_OFF_T': cc.sizeof('off_t', prefix: '#include <sys/types.h>')})
if is_windows
  present = ['_SNWPRINTF_S', '_STRDUP', '_STRICMP', 'LOCALTIME_S']
else
  present = ['FCHMOD', 'LOCALTIME_R', 'STRINGS_H', 'UNISTD_H']
endif
if cc.get_argument_syntax() != 'msvc'
  present += ['FSEEKO', 'FTELLO']
endif
foreach name : present
  settings.set('HAVE_' + name, true)
endforeach
configure_file(output: 'config.h', configuration: settings)

messages = custom_target(input: ['messages.py', 'lib/zip.h', 'lib/zipint.h'], output: 'zip_err_str.c', command: [python, '@INPUT@', '@OUTPUT@'])

# Meson can't list a folder.
listing = run_command(python, '-c', 'import os; print(*sorted(os.listdir("lib")))', check: true)
unused = ['aes', 'bzip2', 'crypto', 'uwp', 'xz', 'zstd'] + (is_windows ? ['stdio_named', 'unix'] : ['win32'])
sources = []
foreach name : listing.stdout().split()
  is_used = name.endswith('.c')
  foreach word : unused
    is_used = is_used and not name.contains(word)
  endforeach
  sources += is_used ? files('lib' / name) : []
endforeach

library = static_library(
  'zip',
  sources,
  messages,
  c_args: is_windows ? '-DWIN32_LEAN_AND_MEAN' : [],
  include_directories: 'lib',
  dependencies: [dependency('zlib'), is_windows ? cc.find_library('advapi32') : []],
  gnu_symbol_visibility: 'hidden',
  override_options: ['unity=off'],
)
meson.override_dependency('libzip', declare_dependency(link_with: library, include_directories: ['.', 'lib']))
