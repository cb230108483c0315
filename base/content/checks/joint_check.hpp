#pragma once

#include "content/resolution.hpp"
#include "io/project_file.hpp"
#include "schema/collections.hpp"

namespace cairn::content {

/// How sure it is that a file holds data.
enum class DataRole : std::uint8_t { none, unless_other_format, data };

/// By the file's name and its project alone.
DataRole data_role(std::string_view name, const io::FileRules& rules);
/// The same, but a file with any other ending is data too if it starts as Cairn's own XML and binary files do.
DataRole data_role(const Holding& file, const io::FileRules& rules);

/// One file of a joint check.
struct Subject {
    /// Reads the file anew. It gives `mistakes` those of the patches and the bases, and goes on without them.
    using Resolve = std::function<Result<std::shared_ptr<const Resolution>>(
        const Rules& rules, const LoadOptions& options, const MistakeSink& mistakes)>;

    Holding file;
    io::FileRules rules;
    DataRole role = DataRole::data;
    Resolve resolve;
    /// As in `Collections::Owner`.
    std::size_t order = 0;
    /// Whether it is only read for its names. Its one possible mistake is then that it can't be.
    bool is_bystander = false;
    /// Whether a key or a grid that matches nothing in it is a mistake.
    bool needs_its_sequences = true;
};

/// Checks files one by one, and then by the names that they share.
class JointCheck {
public:
    struct Findings {
        std::vector<Error> mistakes;
        LoadReport report;
        bool is_covered = false;
    };

    explicit JointCheck(const LoadOptions& options) : options_(options) {}

    /// What it gives lasts as long as the check, and `check_names` adds to it.
    const Findings& add(Subject subject);
    /// Whether any file so far has declarations of names.
    [[nodiscard]] bool has_names() const { return has_names_; }
    /// Call it once all files that may define names are added.
    void check_names();
    /// The rules about names that applied to some files, but match nothing in any.
    [[nodiscard]] std::vector<Error> unmatched_rules() const;

private:
    struct File {
        Subject subject;
        schema::Collections::Owner owner;
        Findings findings{};
        /// Whether its names were read from its data.
        bool has_data = false;
    };

    void check(File& file);
    [[nodiscard]] std::vector<Error> mistakes_in(const Resolution& data, const Subject& subject) const;
    [[nodiscard]] std::vector<Error> why_unreadable(const Subject& subject, const Error& first) const;
    /// `data` is null for a file that has only its name.
    static Result<std::vector<const schema::NameRule*>>
    visit_names(const Subject& subject, const Resolution* data, const Limits& limits,
                detail::FunctionRef<void(const schema::NameUse&)> visit);
    void gather_names(File& file, const Resolution* data);
    void judge_names(File& file);

    LoadOptions options_;
    std::deque<File> files_;
    schema::Collections collections_;
    bool has_names_ = false;
    /// In the order in which they were met.
    std::vector<const schema::NameRule*> applied_rules_;
    std::map<const schema::NameRule*, bool> has_matched_;
};

} // namespace cairn::content
