"""Builds a small game where Cairn's libraries are missing, or static."""

import re
import shutil

from adoption import FROM_WRAPS, SOURCES, AdoptionTest

QUICK_CMAKE = ["-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_UNITY_BUILD_BATCH_SIZE=45"]


class Libraries(AdoptionTest):
    def add_cairn_from(self, folder):
        script = self.folder / "CMakeLists.txt"
        script.write_text(re.sub(r"find_package\(.*", f"add_subdirectory({folder} cairn-build)\nadd_custom_target(dist)", script.read_text()))

    def test_an_install_from_the_wraps_is_whole_and_holds_only_cairn(self):
        copy = self.with_local_pins()
        self.call("meson", "setup", "build", *FROM_WRAPS, cwd=copy)
        self.call("meson", "compile", "-C", "build", cwd=copy)
        self.assertEqual(sorted(path.name for path in copy.glob("subprojects/packagecache/*")), sorted(path.name for path in self.folder.glob("*.tar")))
        prefix = self.install(copy / "build")
        self.assertEqual([path for path in prefix.rglob("*") if path.is_file() and "cairn" not in str(path.relative_to(prefix))], [])
        self.assertNotRegex(self.call("pkg-config", "--static", "--libs", "cairn"), r"-l(z|xml2|utf8proc|zip|deflate)\b")
        self.build_and_play(f"-DCMAKE_PREFIX_PATH={prefix}", "-DCMAKE_DISABLE_FIND_PACKAGE_ZLIB=ON", "-DCMAKE_DISABLE_FIND_PACKAGE_LibXml2=ON")
        self.assert_reads_json_from_an_archive(prefix / "bin/cairn")

    def test_cmake_fetches_what_is_missing_unless_it_is_told_not_to(self):
        self.add_cairn_from(self.with_local_pins())
        hidden = ["-DCMAKE_FIND_ROOT_PATH=/nowhere", *(f"-DCMAKE_FIND_ROOT_PATH_MODE_{kind}=ONLY" for kind in ("INCLUDE", "LIBRARY", "PACKAGE"))]
        self.call("cmake", "-G", "Ninja", "-B", "refused", *hidden, "-DCAIRN_FETCH=OFF", status=1)
        self.assertEqual(list(self.folder.glob("refused/_deps/*")), [])

        def fetched(build):
            return sorted(path.name.removeprefix("cairn_").removesuffix("-src") for path in self.folder.glob(f"{build}/_deps/*-src"))

        self.call("cmake", "-G", "Ninja", "-B", "least", *hidden)
        self.assertEqual(fetched("least"), ["boost-config", "boost-endian", "libxml2", "utf8proc", "xxhash", "zlib"])
        self.build_and_play(*hidden, *QUICK_CMAKE, *(f"-DCAIRN_{name}=ON" for name in ("ZIP", "LIBDEFLATE", "JSON", "COMMAND")))
        self.assertEqual(fetched("build"), sorted([*fetched("least"), "cli11", "libdeflate", "libzip", "rapidjson"]))
        self.assertNotRegex(self.call("ldd", "build/game"), r"lib(z|xml2|utf8proc|zip|deflate)\.")
        self.call("cmake", "--build", "build", "--target", "cairn_command")
        self.assert_reads_json_from_an_archive("build/cairn-build/cairn")

    def test_a_static_libzip_brings_its_own_libraries_by_its_package_or_by_pkg_config(self):
        libzip = self.folder / "libzip"
        left_out = [f"-DENABLE_{name}=OFF" for name in ("GNUTLS", "MBEDTLS", "OPENSSL", "LZMA", "ZSTD")]
        left_out += [f"-DBUILD_{name}=OFF" for name in ("SHARED_LIBS", "TOOLS", "REGRESS", "OSSFUZZ", "EXAMPLES", "DOC")]
        self.call("cmake", "-G", "Ninja", "-S", SOURCES / "libzip", "-B", "libzip-build", f"-DCMAKE_INSTALL_PREFIX={libzip}", *left_out)
        self.call("cmake", "--build", "libzip-build", "--target", "install")
        search = f"-DCMAKE_PREFIX_PATH={self.install()};{libzip}"

        def assert_links_bzip2():
            self.assertRegex(self.call("ninja", "-C", "build", "-t", "commands", "game"), r"libzip\.a .*(-lbz2|libbz2)")
            shutil.rmtree(self.folder / "build")

        self.build_and_play(search, "-DPKG_CONFIG_EXECUTABLE=/bin/false")
        assert_links_bzip2()
        shutil.rmtree(next(libzip.rglob("cmake")))
        self.build_and_play(search)
        assert_links_bzip2()
        self.add_cairn_from(self.repository())
        self.call("cmake", "-G", "Ninja", "-B", "build", search)
        assert_links_bzip2()

    def test_a_static_libxml2_brings_its_own_libraries(self):
        library = self.call("pkg-config", "--variable=libdir", "libxml-2.0").strip() + "/libxml2.a"
        self.build_and_play(f"-DCMAKE_PREFIX_PATH={self.install()}", f"-DLIBXML2_LIBRARY={library}")
        self.assertNotIn("libxml2", self.call("ldd", "build/game"))
