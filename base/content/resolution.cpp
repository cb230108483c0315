#include "content/resolution.hpp"

#include <cairn/detail/reserved_ids.hpp>

#include "content/patch_files.hpp"
#include "core/error.hpp"
#include "core/options.hpp"
#include "document/node_writer.hpp"
#include "io/read.hpp"
#include "patch/conditions.hpp"
#include "patch/inheritance.hpp"
#include "reflect/schema_writer.hpp"
#include "stream/comment_keys.hpp"
#include "stream/stand_ins.hpp"
#include "stream/text_origin.hpp"

namespace cairn::content {
namespace {

/// Gives a root's source the name by which the search path knows it.
class NamedSource final : public ByteSource {
public:
    NamedSource(ByteSource& source, std::string name) : source_(source), name_(std::move(name)) {}

    Result<std::size_t> read(std::span<std::byte> into) override { return source_.read(into); }
    bool rewind() override { return source_.rewind(); }
    [[nodiscard]] std::string name() const override { return name_; }

private:
    ByteSource& source_;
    std::string name_;
};

std::string text_of_origin(const Origin& origin) {
    return origin.match.file.text() +
           (origin.line != 0 ? ':' + std::to_string(origin.line) : " at " + origin.path.text());
}

} // namespace

class Resolution::Builder {
public:
    /// Without a library, call `build` with a file.
    Builder(Resolution& result, const Library* library, const GetRules& get_rules, const LoadOptions& options,
            const ResolutionHooks& hooks)
        : result_(result), library_(library), get_rules_(get_rules), options_(options), hooks_(hooks),
          composition_(options) {
        composition_.needs = [this](const edit::Source& patch, const edit::Source& other) {
            return library_->manifests()->needs(result_.file_named(patch.name)->holding.rank,
                                                result_.file_named(other.name)->holding.rank);
        };
        if (hooks.patch_mistakes) composition_.mistakes.emplace();
    }

    Status build(std::string_view name) {
        return finish(open_patched(name).and_then([&](Node* root) { return compose(*root); }));
    }

    Status build(const Holding& file, const GetLibrary& bases) {
        Result<Node> root = take_in(file, false);
        // The bases in a patch are those of the file that it changes.
        if (!root || patched_name(folded(file.stored_name)) || !edit::holds(*root, detail::base_id))
            return finish(root.transform([](const Node& /*whole*/) {}));
        return finish(bases().and_then([&](const Library* library) {
            library_ = library;
            return compose(*root);
        }));
    }

private:
    Status finish(const Status& composed) {
        // Once memory has run out, records seem empty, and other errors mean nothing.
        const Status& opened = composition_.status();
        if (opened) pass_on_remarks();
        if (opened && composition_.mistakes) {
            for (const Error& mistake : located(*composition_.mistakes)) hooks_.patch_mistakes(mistake);
        }
        return (opened ? composed : opened).transform_error([&](const Error& error) {
            // Once the file itself is read, what is missing is a base.
            return result_.files_.empty() ? error : located({core::as_incomplete(error)}).front();
        });
    }

    Status compose(Node& root) {
        if (result_.files_.size() == 1 && !edit::holds(root, detail::base_id)) return {};
        if (Status ready = prepare(); !ready) return ready;
        const auto open_base = [&](std::string_view other) {
            return open_patched(other).and_then(
                [&](Node* found) { return prepare().transform([&] { return found; }); });
        };
        if (Status resolved = edit::resolve_bases(root, *rules_, open_base, composition_); !resolved) return resolved;

        const std::string& winner = result_.files_.front().source->name;
        Result<Block> block = edit::write_stream(root, options_.limits).transform(edit::block_of);
        if (!block) return block.error().file().empty() ? block.error().with_file(winner) : block.error();
        detail::Access::scope(*block).file = winner;
        for (const File& file : result_.files_)
            stream::add_origin(*block, detail::Access::as_record(file.source->view));
        result_.composed_ = std::move(*block);
        result_.root_ = std::move(root);
        if (options_.notes != nullptr) *options_.notes = {};
        return {};
    }

    /// Gets ready to take apart the files that were read.
    Status prepare() {
        for (; checked_files_ < result_.files_.size(); ++checked_files_) {
            Status walkable = edit::check_walkable(result_.files_[checked_files_].source->view, options_.limits);
            if (!walkable) return walkable;
        }
        if (rules_) return {};
        return get_rules_().transform([&](const Rules& rules) { rules_.emplace(rules); });
    }

    Result<Node*> open_patched(std::string_view name) {
        const Result<std::string> plain = normalised_file_name(name);
        if (!plain) return plain.error();
        const Result<std::vector<Holding>> files = look_up(*plain);
        const Result<std::vector<Holding>> patches = look_up(*plain + std::string(patch_ending));
        if (!files || !patches) return files ? patches.error() : files.error();
        if (files->empty()) return library_->not_found(*plain);

        const Holding& winner = files->front();
        if (const auto known = roots_.find(winner.match().file.text()); known != roots_.end()) return &known->second;
        Result<Node> source = take_in(winner, false);
        if (!source) return source.error();
        if (winner.mount->is_addon && files->size() > 1 && !patches->empty() && patches->front().rank < winner.rank)
            remember_replaced(*source, files->back());
        Node& root = roots_.try_emplace(winner.match().file.text(), std::move(*source)).first->second;
        for (const Holding& hidden : std::span(*files).subspan(1)) note_hidden(hidden, winner);
        for (const Holding& patch : std::vector(patches->rbegin(), patches->rend())) {
            const Status done = patch.rank > winner.rank ? pass_over(patch, *files) : apply(root, patch);
            if (const Status going_on = composition_.tolerate(done); !going_on) return going_on.error();
        }
        return &root;
    }

    /// At most one from each root.
    Result<std::vector<Holding>> look_up(const std::string& name) const {
        return library_->look_up(name).and_then([&](std::vector<Holding> holdings) {
            std::erase_if(holdings, [&](const Holding& holding) {
                return holding.mount->is_addon && holding.rank < hooks_.highest_addon_rank;
            });
            if (hooks_.observer != nullptr) hooks_.observer->looked_up(folded(name), holdings);
            return one_of_each_root(holdings, name);
        });
    }

    /// For a patch that lies below the winning file.
    Status pass_over(const Holding& patch, const std::vector<Holding>& files) const {
        if (files.back().rank >= patch.rank) {
            note_hidden(patch, files.front());
            return {};
        }
        // A save or the user's directory may have a file that no other root has.
        if (!files.back().mount->is_addon) return {};
        return check_idle_patch(*library_, patch, &files.back()).transform([&](bool is_enabled) {
            if (is_enabled) note_hidden(patch, files.front());
        });
    }

    /// Lets a higher patch tell a record that the winner has dropped from one that never was.
    void remember_replaced(Node& winner, const Holding& original) {
        const Result<File> file = read(original, false);
        if (file && edit::check_walkable(file->source->view, options_.limits))
            edit::History::of(winner).replaced =
                std::make_shared<const Node>(edit::node_of(edit::RecordRef(file->source)));
    }

    /// Makes the file a part of the result, and gives its root.
    Result<Node> take_in(const Holding& holding, bool is_patch) {
        return read(holding, is_patch).transform([&](File file) {
            return edit::node_of(edit::RecordRef(result_.files_.emplace_back(std::move(file)).source));
        });
    }

    Result<File> read(const Holding& file, bool is_patch) const {
        if (hooks_.observer != nullptr) hooks_.observer->will_read(file);
        LoadOptions own = options_;
        if (!result_.files_.empty()) {
            own.report = nullptr;
            own.notes = nullptr;
        }
        const std::string name = file.match().file.text();
        std::optional<csv::TableRows> rows;
        Result<Block> block = check_is_file(file).and_then([&] {
            // A backend of the game's own takes bytes.
            if (file.is_bundled() && own.backend == nullptr)
                return file.mount->archive->read_bundled(file.stored_name, own);
            return file.open().and_then([&](const std::unique_ptr<ByteSource>& source) {
                NamedSource named(*source, name);
                return read_table_or_data(named, own, rows);
            });
        });
        if (!block) return file.mount->blame(block.error().with_file(name));
        if (file.rank != Library::save_rank) {
            Result<std::optional<Block>> bare = stream::without_comment_keys(block->view(), options_.limits);
            if (!bare) return file.mount->blame(bare.error());
            if (*bare) block = std::move(**bare);
        }
        const std::shared_ptr<edit::Source> source =
            edit::Source::own(std::move(*block), options_.limits, composition_.budget);
        source->name = name;
        source->is_patch = is_patch;
        source->states_types = !rows && detail::Access::json_origin(detail::Access::as_record(source->view)) == nullptr;
        return File{file, source, std::move(rows)};
    }

    /// A table gets the types of the schema that the rules have, and leaves its `rows`.
    Result<Block> read_table_or_data(ByteSource& file, const LoadOptions& options,
                                     std::optional<csv::TableRows>& rows) const {
        backend::PeekingSource source(file);
        const Result<bool> is_a_table = io::holds_table(source, options);
        if (!is_a_table) return is_a_table.error();
        if (!*is_a_table) return io::read(source, options);
        const Result<Rules> rules = get_rules_();
        if (!rules) return rules.error();
        const std::optional<Schema> schema = edit::RuleSet(*rules).schema();
        if (options.report != nullptr) *options.report = {Form::xml};
        if (options.notes != nullptr) *options.notes = {};
        return csv::read_table(source, io::table_options(options, schema ? &*schema : nullptr, &*rules))
            .transform([&](csv::TableDocument table) {
                rows = std::move(table.rows);
                return std::move(table.block);
            });
    }

    Status apply(Node& root, const Holding& file) {
        const Result<Node> patch = take_in(file, true);
        if (!patch) return patch.error();
        const auto has_addon = [&](std::string_view reference) {
            if (hooks_.observer != nullptr) hooks_.observer->asked_for_addon();
            return library_->manifests()->has(reference);
        };
        const Result<std::optional<Node>> parts =
            prepare().and_then([&] { return edit::applicable_parts(*patch, has_addon); });
        if (!parts) return parts.error();
        if (!*parts) return {};
        return edit::Patcher(composition_, edit::Patcher::Role::patch)
            .apply_to_root(root, **parts, edit::rules_of_root(root, *rules_, options_.limits));
    }

    /// A saved game and the user's directory are meant to hide files, and so is an add-on those of the game.
    void note_hidden(const Holding& hidden, const Holding& winner) const {
        if (!hidden.mount->is_addon || !winner.mount->is_addon) return;
        core::notify(options_.notices, {NoticeCode::hidden,
                                        "has no effect, as " + winner.match().file.text() + " replaces the whole file",
                                        hidden.match().file.text()});
    }

    void pass_on_remarks() const {
        std::vector<edit::Place> places;
        for (const edit::Remark& remark : composition_.remarks) {
            places.push_back(remark.place);
            if (remark.other) places.push_back(*remark.other);
        }
        const std::vector<Origin> origins = result_.origins_of(places);
        auto next = origins.begin();
        for (const edit::Remark& remark : composition_.remarks) {
            const Origin& own = *next++;
            std::string other;
            if (remark.other) other = ' ' + text_of_origin(*next++);
            core::notify(options_.notices,
                         {remark.code, remark.text + other, own.match.file.text(), own.line, own.path});
        }
    }

    /// Gives each error about one of the files its line and its add-on.
    [[nodiscard]] std::vector<Error> located(std::vector<Error> errors) const {
        std::vector<edit::Place> places;
        for (const Error& error : errors) {
            const File* file = result_.file_named(error.file());
            places.push_back({file != nullptr && error.line() == 0 ? file->source.get() : nullptr, error.path()});
        }
        const std::vector<Origin> origins = result_.origins_of(places);
        for (std::size_t index = 0; index < errors.size(); ++index) {
            Error& error = errors[index];
            if (places[index].source != nullptr)
                error = error.with_line(origins[index].line).with_path(origins[index].path);
            if (const File* file = result_.file_named(error.file())) error = file->holding.mount->blame(error);
        }
        return errors;
    }

    Resolution& result_;
    const Library* library_;
    const GetRules& get_rules_;
    const LoadOptions& options_;
    const ResolutionHooks& hooks_;
    edit::Composition composition_;
    std::optional<edit::RuleSet> rules_;
    /// By the whole name of the file.
    std::map<std::string, Node> roots_;
    std::size_t checked_files_ = 0;
};

Result<std::shared_ptr<const Resolution>> Resolution::make(const Library& library, std::string_view name,
                                                           const GetRules& rules, const LoadOptions& options,
                                                           const ResolutionHooks& hooks) {
    return make(&library, rules, options, hooks, [&](Builder& builder) { return builder.build(name); });
}

Result<std::shared_ptr<const Resolution>> Resolution::make(const Holding& file, const GetLibrary& bases,
                                                           const GetRules& rules, const LoadOptions& options,
                                                           const ResolutionHooks& hooks) {
    return make(nullptr, rules, options, hooks, [&](Builder& builder) { return builder.build(file, bases); });
}

Result<std::shared_ptr<const Resolution>> Resolution::make(const Library* library, const GetRules& rules,
                                                           const LoadOptions& options, const ResolutionHooks& hooks,
                                                           detail::FunctionRef<Status(Builder&)> build) {
    if (options.schema != nullptr)
        return core::unusable_option("schema",
                                     "a patch or a base may give any value; call Schema::conform on the result");
    const auto result = std::make_shared<Resolution>();
    result->limits_ = options.limits;
    result->encoding_ = options.encoding;
    Builder builder(*result, library, rules, options, hooks);
    return build(builder).transform([&] { return std::shared_ptr<const Resolution>(result); });
}

GetRules rules_of_type(detail::LoadedType& type, const LoadOptions& options) {
    return [&type, &options] {
        return detail::schema_for_loading(type, options.context).transform([](const auto& described) {
            return described->schema.rules();
        });
    };
}

} // namespace cairn::content
