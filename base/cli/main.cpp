#include "cli/commands.hpp"
#include "cli/words.hpp"
#include "platform/console.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <limits>

namespace cairn::cli {
namespace {

/// Later versions of CLI11 fill a footer like a paragraph, which would break the examples' lines.
template <class Formatter>
void keep_lines_of_footers(Formatter& formatter) {
    if constexpr (requires { formatter.enable_footer_formatting(false); }) formatter.enable_footer_formatting(false);
}

/// Declares the commands, and runs the one that is asked for.
class Program {
public:
    /// `name` is what the program was called by.
    explicit Program(const std::string& name) {
        app_.allow_windows_style_options(false);
        keep_lines_of_footers(*app_.get_formatter());
        app_.set_version_flag("--version", "cairn " + std::string(version()));
        app_.require_subcommand(0, 1);
        app_.footer("Examples:\n"
                    "  cairn show quick.data\n"
                    "  cairn convert quick.data quick.xml\n"
                    "  cairn build data/ data.zip\n"
                    "  cairn COMMAND --help\n\n"
                    "A file named - is standard input or output.\n"
                    "Exit status: 0 on success, 1 for bad data or a failed write, 2 for wrong usage.");
        add_convert_command();
        add_file_commands();
        add_edit_commands();
        add_version_commands(name);
        add_project_commands();
        add_schema_commands();
        add_config_commands();
        add_content_commands();
        add_slot_commands();
        unmark_values(app_);
    }

    Exit run(std::vector<std::string> arguments) {
        if (!arguments.empty() && arguments[0] == "verify") {
            arguments[0] = "check";
            arguments.insert(arguments.begin() + 1, {"--no-schema", "--verbose"});
        }
        mark_values(arguments);
        std::ranges::reverse(arguments); // CLI11 takes them from the back.
        try {
            app_.parse(arguments);
        } catch (const CLI::Success& request) {
            app_.exit(request);
            return Exit::success;
        } catch (const CLI::ParseError& error) {
            std::string message = without_marks(error.what());
            const bool may_have_lost_a_value = app_.got_subcommand("set") || message.starts_with("VALUE");
            if (may_have_lost_a_value) message += "; put -- before a value that starts with a dash";
            return wrong_usage(message + "; see cairn --help");
        }
        return chosen_ ? chosen_() : wrong_usage("wanted a command; see cairn --help");
    }

private:
    static void unmark_values(CLI::App& app) {
        for (CLI::Option* option : app.get_options()) {
            if (option->get_expected_max() != 0) option->transform(unmarked);
        }
        for (CLI::App* command : app.get_subcommands({})) unmark_values(*command);
    }

    /// Declares a command. Returns its parser, and the struct that its options are to fill.
    template <class Command>
    std::pair<CLI::App&, Command&> add(CLI::App& parent, const char* name, const char* summary,
                                       const std::string& examples) {
        auto command = std::make_shared<Command>();
        CLI::App& app = *parent.add_subcommand(name, summary);
        app.footer("Examples:\n" + examples);
        app.callback([this, command] { chosen_ = [command] { return cli::run(*command); }; });
        return {app, *command};
    }

    static void add_encoding(CLI::App& command, std::string& encoding) {
        command.add_option("--encoding", encoding, "The input's encoding, such as windows-1252; XML states its own");
    }

    static void add_force(CLI::App& command, bool& force) {
        command.add_flag("--force", force, "Replace OUT even where something in it would be lost");
    }

    void add_convert_command() {
        auto [convert, converting] =
            add<Convert>(app_, "convert", "Convert a file, or a tree of files, between binary, XML, JSON and CSV",
                         "  cairn convert quick.data quick.xml\n"
                         "  cairn convert data/ shipped/ --to binary --level 9\n"
                         "  cairn convert level.json level.data --schema level.schema.xml\n"
                         "  cairn convert items.xml items.csv --path items\n"
                         "  cairn convert items.csv items.xml --path items --merge\n"
                         "  cairn convert - - --to xml < quick.data\n\n"
                         "Files in a tree keep their names, and names that start with a dot are passed over.");
        convert.add_option("IN", converting.input, "A file in any form, or a folder")->required();
        convert
            .add_option("OUT", converting.output,
                        "XML, JSON or a table if it ends in .xml, .json, .csv or .tsv, else binary")
            ->required();
        convert.add_option("--to", converting.form, "The form, whatever OUT's ending")
            ->check(CLI::IsMember({"xml", "binary", "json", "csv"}));
        convert.add_option("--from", converting.input_form, "IN is a table, whatever its ending")
            ->check(CLI::IsMember({"csv"}));
        convert.add_option(
            "--schema", converting.schema,
            "Give the values this schema's exact types; by default the project file names it for JSON and tables");
        convert.add_flag("--current-version", converting.assumes_current_version,
                         "With a schema, add the current $version where one is missing");
        convert.add_flag("--classic", converting.classic, "Write only what the Adonthell engine reads");
        convert.add_flag("--checksum", converting.checksum, "Add a checksum to XML; binary always has one");
        convert.add_option("--level", converting.level, "How hard a binary file is compressed; 1 is the default")
            ->check(CLI::Range(0, 9));
        convert
            .add_option("--others", converting.others,
                        "What to do with a tree's files that aren't data; fail is the default")
            ->check(CLI::IsMember({"fail", "skip", "copy"}));
        add_encoding(convert, converting.encoding);
        add_force(convert, converting.force);
        add_table_options(convert, converting.table);
    }

    static void add_table_options(CLI::App& convert, TableOptions& table) {
        CLI::App& group = *convert.add_option_group("Tables");
        group.add_option("--path", table.path, "The array or the map of lists that the table stands for");
        group.add_option("--key", table.keys, "The columns by which rows find their elements")->allow_extra_args(false);
        group.add_option("--delimiter", table.delimiter, "What divides the cells")
            ->check(CLI::IsMember({",", ";", "|", "tab"}));
        group.add_option("--decimal", table.decimal_mark, "The decimal mark")->check(CLI::IsMember({"point", "comma"}));
        group.add_option("--header-row", table.header_row, "The row that names the columns, from 1")
            ->check(CLI::Range(1, std::numeric_limits<int>::max(), "POSITIVE"));
        group
            .add_option("--skip-column", table.skipped_columns,
                        "The header, or else the letters, of a column that isn't read")
            ->allow_extra_args(false);
        group.add_option("--quotes", table.quotes, "Whether quotes enclose cells, or are ordinary text")
            ->check(CLI::IsMember({"csv", "text"}));
        group.add_flag("--as-typed", table.as_typed,
                       "Take cells that look mangled, such as a rounded fraction, as edits");
        group.add_flag("--no-digests", table.has_no_digests, "Write no last column that records what each row held");

        CLI::Option* merge =
            group.add_flag("--merge", table.merges, "Put the edits into the existing OUT, and keep all else there");
        group.add_flag("--dry-run", table.is_dry_run, "Only list what the merge would change")->needs(merge);
        group.add_option("--prefer", table.winner, "Whose value stays where both have changed a cell")
            ->check(CLI::IsMember({"sheet", "file"}))
            ->needs(merge);
        group.add_option("--short-rows", table.short_rows, "What becomes of the values for which a row has no cells")
            ->check(CLI::IsMember({"keep", "empty"}))
            ->needs(merge);
        group.add_option("--add-column", table.added_columns, "The header of a column that is a new field")
            ->allow_extra_args(false)
            ->needs(merge);
    }

    void add_file_commands() {
        auto [show, showing] = add<Show>(app_, "show", "Print a file as XML", "  cairn show quick.data");
        show.add_option("FILE", showing.file, "A file in any form")->required();
        CLI::Option* json = show.add_flag("--json", showing.json, "Print JSON instead");
        show.add_flag("--textconv", showing.is_for_git, "For git: show a file that can't be read too, and succeed")
            ->excludes(json);
        add_encoding(show, showing.encoding);

        auto [stats, measuring] =
            add<Stats>(app_, "stats", "Show which paths take the space", "  cairn stats quick.data");
        stats.add_option("FILE", measuring.file, "A file in any form")->required();

        auto [salvage, salvaging] =
            add<Salvage>(app_, "salvage", "Rescue what is intact in a damaged file, and list what is lost",
                         "  cairn salvage quick.data rescued.data\n\n"
                         "The exit status is 0 if OUT was written, even though something is lost.");
        salvage.add_option("IN", salvaging.input, "A file in any form, which is never changed")->required();
        salvage.add_option("OUT", salvaging.output, "XML or JSON if it ends in .xml or .json, else binary")->required();
        salvage.add_flag("--nulls", salvaging.nulls,
                         "Put null for lost elements, so that an array keeps its later ones");
        salvage.add_option("--to", salvaging.form, "The form, whatever OUT's ending")
            ->check(CLI::IsMember({"xml", "binary", "json"}));
        add_force(salvage, salvaging.force);
    }

    void add_edit_commands() {
        const std::string paths = "\n\nA FILE may be a folder. A PATH is such as hero.level, party[1], frame#2, "
                                  "\"a.png\".size, items[*].price or items[name=axe].";
        auto [get, getting] = add<Get>(app_, "get", "Print values, or the XML of lists and arrays",
                                       "  cairn get quick.data 'party[1].name'\n"
                                       "  cairn get --json data/ 'items[price>100].name'" +
                                           paths);
        get.add_option("WORDS", getting.words, "FILE... PATH")->required();
        get.add_flag("--json", getting.json, "Print JSON");
        add_encoding(get, getting.encoding);

        auto [set, setting] = add<Set>(app_, "set", "Change values, keeping their type and the file's form",
                                       "  cairn set quick.data hero.luck 0.5 --type float\n"
                                       "  cairn set data/*.xml 'items[name=axe].price' 30" +
                                           paths + " VALUE is hex for a blob, and '' for a null, a list or an array.");
        set.add_option("WORDS", setting.words, "FILE... PATH VALUE")->required();
        set.add_option("--type", setting.type,
                       "Create the record, or change its type: u_int32, float, string, list...");

        auto [remove, removing] =
            add<Remove>(app_, "remove", "Remove records", "  cairn remove quick.data 'party[health<=0]'" + paths);
        remove.add_option("WORDS", removing.words, "FILE... PATH")->required();

        auto [format, formatting] =
            add<Format>(app_, "format", "Rewrite XML or JSON in the standard layout", "  cairn format --check data/");
        format.add_option("FILE", formatting.files, "An XML or JSON file, or a folder for its XML files")->required();
        format.add_flag("--check", formatting.check, "Write nothing, and fail where a file would change");
    }

    static void add_hints(CLI::App& command, FileHints& hints) {
        command.add_option("--key", hints.keys, "SEQUENCE=FIELD: match its elements by that field")
            ->allow_extra_args(false);
        command
            .add_option("--grid", hints.grids,
                        "SEQUENCE=WIDTH: it is rows of that width, or of the width in that field")
            ->allow_extra_args(false);
        command.add_option("--name", hints.name, "The real file, for messages and for finding its project file");
    }

    void add_version_commands(const std::string& program) {
        auto [diff, diffing] =
            add<Diff>(app_, "diff", "Compare the data of two files, or of two folders",
                      "  cairn diff old.data new.xml --key entities=id\n"
                      "  cairn diff released/ data/\n"
                      "  cairn diff --patch data/items.xml mine.xml > mod/items.xml.patch\n\n"
                      "Exit status: 0 same, 1 different, 2 trouble. With --patch, 0 unless there is trouble.");
        diff.add_option("A", diffing.before, "The earlier file or folder")->required();
        diff.add_option("B", diffing.after, "The later file or folder")->required();
        add_hints(diff, diffing.hints);
        diff.add_flag("--patch", diffing.patch, "Print the patch that turns A into B");

        auto [merge, merging] =
            add<Merge>(app_, "merge", "Merge the data of three files into OURS",
                       "  cairn merge base.xml ours.xml theirs.xml\n\n"
                       "On a conflict the exit status is 1; XML gets markers, and a binary file stays as it was.\n"
                       "Files that can't be read are merged as text. For git, see cairn git setup.");
        merge.add_option("BASE", merging.base, "The version that both sides started from")->required();
        merge.add_option("OURS", merging.ours, "Our version, which the result replaces")->required();
        merge.add_option("THEIRS", merging.theirs, "Their version")->required();
        add_hints(merge, merging.hints);
        CLI::Option* ours = merge.add_flag("--ours", merging.ours_wins, "Settle conflicts our way");
        CLI::Option* theirs =
            merge.add_flag("--theirs", merging.theirs_wins, "Settle conflicts their way")->excludes(ours);
        merge.add_flag("--ancestors", merging.merges_ancestors, "For git: make one base of two, for a later merge")
            ->excludes(ours, theirs);
        merge.add_option("--marker-size", merging.marker_size, "How many characters a conflict marker has")
            ->check(CLI::Range(1, 1000));
        merge
            .add_option("--conflict-style", merging.conflict_style,
                        "With diff3 or zdiff3, the base stands between the markers too")
            ->check(CLI::IsMember({"", "merge", "diff3", "zdiff3"}));

        CLI::App& git = *app_.add_subcommand("git", "Set up a git clone to diff and merge data files");
        git.require_subcommand(1);
        git.footer("Examples:\n  cairn git setup");
        auto [setup, setting_up] = add<GitSetup>(git, "setup", "Have git diff and merge data files with this program",
                                                 "  cairn git setup\n  cairn git setup '*.map' '*.sav'");
        setup.add_option("PATTERN", setting_up.patterns,
                         "For .gitattributes; by default *.xml, *.json, *.data and the project's");
        setup.add_option("--command", setting_up.call, "How git's shell is to call this program");
        setting_up.program = program;
    }

    void add_project_commands() {
        auto [check, checking] =
            add<Check>(app_, "check", "List every mistake in files: by their form, their schemas, and each other",
                       "  cairn check data/\n"
                       "  cairn check --schema items.schema.xml data/items mods/axes.xml\n\n"
                       "In a folder, names that start with a dot are passed over.\n"
                       "Exit status: 0 no mistakes, 1 some, 2 a schema or the project file can't be used.");
        CLI::Option* schema = check.add_option("--schema", checking.schema,
                                               "As cairn::schema_of gives it; by default the project file names it");
        check.add_flag("--no-schema", checking.ignores_schemas, "Check only each file's structure and checksum")
            ->excludes(schema);
        check.add_option("FILE", checking.files, "A file in any form, a folder, or a package")->required();
        check.add_flag("--strict", checking.strict, "Fail where an XML file's checksum is stale");
        check.add_flag("--verbose", checking.is_verbose,
                       "List the sound files, and put the mistakes on standard error");
        check.add_flag("--current-version", checking.assumes_current_version,
                       "A missing $version is no mistake, as with MissingVersion::current");
        add_encoding(check, checking.encoding);

        auto [build, building] = add<Build>(app_, "build", "Check a folder of sources, and pack it for shipping",
                                            "  cairn build data/ data.zip\n"
                                            "  cairn build dlc/ dlc.zip --game data.zip\n\n"
                                            "If there is a mistake, all are listed, and nothing is written.");
        build.add_option("SOURCES", building.sources, "A game's directory, or an add-on's")->required();
        build.add_option("PACKAGE", building.package, "The zip archive to write")->required();
        CLI::Option* game = build.add_option("--game", building.game, "The sources are an add-on for this directory");
        build.add_option("--addon", building.addons, "An add-on that the sources need; an earlier one wins")
            ->allow_extra_args(false)
            ->needs(game);
        build.add_option("--depfile", building.depfile, "Write the names of all inputs there, for Make and Ninja");
        build.add_flag("--current-version", building.assumes_current_version, "As for check");
        build.add_flag("--force", building.force, "Replace PACKAGE even if it is another kind of file");
    }

    void add_schema_commands() {
        CLI::App& schema =
            *app_.add_subcommand("schema", "Infer a schema, compare two, or describe one for JSON editors");
        schema.require_subcommand(1);
        schema.footer("Examples:\n  cairn schema compare released.xml current.xml");
        auto [infer, inferring] =
            add<SchemaInfer>(schema, "infer", "Print a schema that accepts files, for you to tighten",
                             "  cairn schema infer data/items > items.schema.json");
        infer.add_option("FILE", inferring.files, "A file in any form, or a folder")->required();
        infer.add_option("--to", inferring.form, "The form; by default JSON if all the files are")
            ->check(CLI::IsMember({"xml", "json"}));
        add_encoding(infer, inferring.encoding);

        auto [compare, comparing] =
            add<SchemaCompare>(schema, "compare", "List the changes that would break data of OLD, and how to mend them",
                               "  cairn schema compare released.xml current.xml\n\n"
                               "Exit status: 0 no such change, 1 some, 2 a schema can't be used.");
        compare.add_option("OLD", comparing.older, "The schema that existing data was written with")->required();
        compare.add_option("NEW", comparing.newer, "The schema that is to read it")->required();

        auto [json, describing] =
            add<SchemaJson>(schema, "json", "Write a JSON Schema, with which editors complete and check JSON files",
                            "  cairn schema json items.schema.xml items.schema.json");
        json.add_option("SCHEMA", describing.schema, "As cairn::schema_of gives it")->required();
        json.add_option("OUT", describing.output, "Standard output by default")->default_val("-");
        add_force(json, describing.force);
    }

    void add_config_commands() {
        CLI::App& config = *app_.add_subcommand("config", "Read or change a configuration file");
        config.require_subcommand(1);
        config.footer("Examples:\n  cairn config list settings.xml");
        auto [get, getting] =
            add<ConfigGet>(config, "get", "Print an option's value", "  cairn config get settings.xml Video.Width");
        get.add_option("FILE", getting.file, "A configuration file")->required();
        get.add_option("NAME", getting.name, "Section.Option")->required();

        auto [set, setting] = add<ConfigSet>(config, "set", "Change or create an option",
                                             "  cairn config set settings.xml Video.Width 1280");
        set.add_option("FILE", setting.file, "A configuration file, which is made if it is missing")->required();
        set.add_option("NAME", setting.name, "Section.Option")->required();
        set.add_option("VALUE", setting.value, "Put -- before a word that starts with a dash")->required();

        auto [remove, removing] =
            add<ConfigRemove>(config, "remove", "Remove an option", "  cairn config remove settings.xml Video.Width");
        remove.add_option("FILE", removing.file, "A configuration file")->required();
        remove.add_option("NAME", removing.name, "Section.Option")->required();

        auto [list, listing] =
            add<ConfigList>(config, "list", "Print every option", "  cairn config list settings.xml");
        list.add_option("FILE", listing.file, "A configuration file")->required();
    }

    static void add_lookup(CLI::App& app, Lookup& lookup) {
        app.add_option("--save", lookup.save, "The saved game's directory");
        app.add_option("--user", lookup.user, "The user's data directory");
        app.add_option("--addon", lookup.addons, "A folder or a zip archive; an earlier one wins")
            ->allow_extra_args(false);
        app.add_option("--game", lookup.game, "The game's directory")->required();
        app.add_option("NAME", lookup.name, "The name that the game asks for, such as maps/inn.xml")->required();
    }

    void add_content_commands() {
        auto [which, finding] = add<Which>(app_, "which", "Print the file that the search path finds",
                                           "  cairn which --addon dlc --game data maps/inn.xml");
        add_lookup(which, finding.lookup);

        auto [resolve, resolving] =
            add<Resolve>(app_, "resolve", "Print a file as XML or JSON, with its patches and its bases",
                         "  cairn resolve --addon axes.zip --game data items.xml\n"
                         "  cairn resolve --addon cheap --game data items.xml --origins --schema schemas/items.xml");
        add_lookup(resolve, resolving.lookup);
        resolve.add_flag("--origins", resolving.origins, "Name the file and the line that gave each value");
        resolve.add_option("--schema", resolving.schema,
                           "Take the keys from this schema, and check the result against it");
        resolve.add_option("--key", resolving.keys, "SEQUENCE=FIELD: match its elements by that field")
            ->allow_extra_args(false);
        resolve.add_flag("--current-version", resolving.assumes_current_version,
                         "A missing $version is the current one, as with MissingVersion::current");

        auto [mods, modding] =
            add<Mods>(app_, "mods", "Put a folder's add-ons in order, and list their mistakes and clashes",
                      "  cairn mods --game data mods\n"
                      "  cairn mods --game data mods --enable sabres --enable cheap");
        mods.add_option("--game", modding.game, "The game's directory")->required();
        mods.add_option("DIR", modding.folder, "The folder that holds the add-ons")->required();
        mods.add_option("--enable", modding.enabled, "Use only the add-ons with these ids; an earlier one wins")
            ->allow_extra_args(false);
        mods.add_flag("--current-version", modding.assumes_current_version, "As for resolve");
    }

    void add_slot_commands() {
        const char* folder_help = "The folder that holds slots/ and backups/";
        auto [slots, listing] = add<Slots>(app_, "slots", "List save slots with their time, health, title and folder",
                                           "  cairn slots ~/.local/share/Quest/saves");
        slots.add_option("DIR", listing.folder, folder_help)->required();

        CLI::App& slot =
            *app_.add_subcommand("slot", "Copy a slot out to a folder or a single file, or bring it in from one");
        slot.require_subcommand(1);
        slot.footer("Examples:\n  cairn slot export saves quick mended\n  cairn slot import saves quick mended");
        auto [out, exporting] = add<SlotExport>(slot, "export", "Copy a slot to a new folder, or to a single file",
                                                "  cairn slot export saves quick mended\n"
                                                "  cairn slot export saves quick report.cairnslot --file\n"
                                                "  cairn slot export saves 'Before the boss' mended --salvage");
        out.add_option("DIR", exporting.folder, folder_help)->required();
        out.add_option("SLOT", exporting.slot, "Its name, its folder, or FOLDER/VERSION")->required();
        out.add_option("OUT", exporting.output, "A folder that is empty or doesn't exist, or with --file a new file")
            ->required();
        out.add_flag("--file", exporting.as_file, "Write one file, to send or to keep");
        out.add_flag("--salvage", exporting.salvage, "Copy the good files of a damaged slot, and list the others");

        auto [in, importing] =
            add<SlotImport>(slot, "import", "Bring in an exported file, or save a folder as a slot's new version",
                            "  cairn slot import saves report.cairnslot\n"
                            "  cairn slot import saves 'Bug report' report.cairnslot\n"
                            "  cairn slot import saves quick mended\n\n"
                            "A file makes a new slot, and keeps its date. "
                            "A folder has the exported metadata, or else the slot's, and "
                            "the version before becomes a backup.");
        in.add_option("DIR", importing.folder, folder_help)->required();
        in.add_option("SLOT", importing.slot,
                      "Its name or its folder. Leave it out to give a file the slot that it came from")
            ->required();
        in.add_option("IN", importing.input, "An exported file, or a folder with all of the new version's files");
    }

    CLI::App app_{"Convert, inspect and edit game data and settings.", "cairn"};
    std::function<Exit()> chosen_;
};

} // namespace
} // namespace cairn::cli

int main(int count, char** arguments) {
    using namespace cairn::cli;
    try {
        const Exit exit =
            Program(count > 0 ? arguments[0] : "cairn").run(cairn::platform::start_console(count, arguments));
        return static_cast<int>(std::max(exit, report(flush_output())));
    } catch (const std::bad_alloc&) {
        say("out of memory");
    } catch (const std::exception& error) {
        say(error.what());
    }
    return static_cast<int>(Exit::failure);
}
