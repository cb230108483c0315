#pragma once

#include "cli/streams.hpp"

#include <vector>

// One struct of arguments for each command, and the function that runs it.
namespace cairn::cli {

/// The options for tables, as in `CsvOptions`. Empty text stands for the default.
struct TableOptions {
    std::string path;
    std::string delimiter;
    std::string decimal_mark; ///< "point" or "comma".
    std::size_t header_row = 0;
    std::vector<std::string> skipped_columns;
    std::string quotes; ///< "csv" or "text".
    bool as_typed = false;
    std::vector<std::string> keys;
    bool has_no_digests = false;
    bool merges = false;
    bool is_dry_run = false;
    std::string short_rows; ///< "keep" or "empty".
    std::vector<std::string> added_columns;
    std::string winner; ///< "sheet" or "file".
};

struct Convert {
    std::string input;
    std::string output;
    std::string form;       ///< "xml", "binary", "json", "csv", or empty to go by the output's name.
    std::string input_form; ///< "csv", or empty to go by the input's name and content.
    std::string schema;     ///< Empty to go by the project file.
    std::string encoding;   ///< That of the input, as in `LoadOptions`.
    TableOptions table;
    bool assumes_current_version = false;
    bool classic = false;
    bool checksum = false;
    int level = SaveOptions().level;
    std::string others = "fail"; ///< Or "skip" or "copy", for a tree's files that aren't data.
    bool force = false;
};
Exit run(Convert command);

struct Show {
    std::string file;
    bool json = false;
    bool is_for_git = false;
    std::string encoding;
};
Exit run(const Show& command);

struct Check {
    std::string schema;             ///< Empty to go by the project file.
    std::vector<std::string> files; ///< Or folders.
    bool ignores_schemas = false;
    bool strict = false;
    bool is_verbose = false;
    bool assumes_current_version = false;
    std::string encoding;
};
Exit run(const Check& command);

struct Build {
    std::string sources;
    std::string package;
    std::string game; ///< Empty unless the sources are an add-on.
    std::vector<std::string> addons;
    std::string depfile;
    bool assumes_current_version = false;
    bool force = false;
};
Exit run(const Build& command);

struct SchemaInfer {
    std::vector<std::string> files; ///< Or folders.
    std::string form;               ///< "xml", "json", or empty to go by the files.
    std::string encoding;
};
Exit run(const SchemaInfer& command);

struct SchemaCompare {
    std::string older;
    std::string newer;
};
Exit run(const SchemaCompare& command);

struct SchemaJson {
    std::string schema;
    std::string output;
    bool force = false;
};
Exit run(const SchemaJson& command);

struct Salvage {
    std::string input;
    std::string output;
    std::string form; ///< As for `Convert`, but never "csv".
    bool nulls = false;
    bool force = false;
};
Exit run(const Salvage& command);

struct Stats {
    std::string file;
};
Exit run(const Stats& command);

struct Get {
    std::vector<std::string> words; ///< Files or folders, and then the path.
    bool json = false;
    std::string encoding;
};
Exit run(const Get& command);

struct Set {
    std::vector<std::string> words; ///< Files or folders, the path and the value.
    std::string type;
};
Exit run(const Set& command);

struct Remove {
    std::vector<std::string> words; ///< As for `Get`.
};
Exit run(const Remove& command);

struct Format {
    std::vector<std::string> files; ///< Or folders.
    bool check = false;
};
Exit run(const Format& command);

/// What a diff or a merge is told about its files.
struct FileHints {
    std::vector<std::string> keys;
    std::vector<std::string> grids;
    /// The real file, where those that are given are git's copies.
    std::string name;
};

struct Diff {
    std::string before;
    std::string after;
    FileHints hints;
    bool patch = false;
};
Exit run(const Diff& command);

struct Merge {
    std::string base;
    std::string ours;
    std::string theirs;
    FileHints hints;
    bool ours_wins = false;
    bool theirs_wins = false;
    bool merges_ancestors = false;
    std::size_t marker_size = 7;
    /// One of git's names: merge, diff3 or zdiff3. Empty for the first.
    std::string conflict_style;
};
Exit run(const Merge& command);

struct GitSetup {
    std::vector<std::string> patterns;
    /// How git's shell is to call this program. If it is empty, it is worked out from `program`.
    std::string call;
    /// The name that this program was started by.
    std::string program;
};
Exit run(const GitSetup& command);

struct ConfigGet {
    std::string file;
    std::string name;
};
Exit run(const ConfigGet& command);

struct ConfigSet {
    std::string file;
    std::string name;
    std::string value;
};
Exit run(const ConfigSet& command);

struct ConfigRemove {
    std::string file;
    std::string name;
};
Exit run(const ConfigRemove& command);

struct ConfigList {
    std::string file;
};
Exit run(const ConfigList& command);

/// A name on a search path.
struct Lookup {
    std::string save;
    std::string user;
    std::vector<std::string> addons;
    std::string game;
    std::string name;
};

struct Which {
    Lookup lookup;
};
Exit run(const Which& command);

struct Resolve {
    Lookup lookup;
    std::string schema; ///< If it is empty, the keys come from the project file, and nothing is checked.
    std::vector<std::string> keys;
    bool origins = false;
    bool assumes_current_version = false;
};
Exit run(const Resolve& command);

struct Mods {
    std::string game;
    std::string folder;
    /// Ids, from the highest on. If there are none, all add-ons are, in the order of their names.
    std::vector<std::string> enabled;
    bool assumes_current_version = false;
};
Exit run(const Mods& command);

struct Slots {
    std::string folder;
};
Exit run(const Slots& command);

struct SlotExport {
    std::string folder;
    std::string slot;
    std::string output;
    bool salvage = false;
    bool as_file = false;
};
Exit run(const SlotExport& command);

struct SlotImport {
    std::string folder;
    /// Where `input` is left out, this is the exported file.
    std::string slot;
    std::string input;
};
Exit run(const SlotImport& command);

} // namespace cairn::cli
