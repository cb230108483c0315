#pragma once

#include "backend/layout/keep_layout.hpp"
#include "backend/layout/spacing.hpp"
#include "backend/layout/text_builder.hpp"

// Decides for one record whether its old text is copied, gone through child by child, or replaced.
namespace cairn::layout {

using OutlinePtr = std::shared_ptr<const Outline>;

inline const Passage* pointer_to(const std::optional<Passage>& passage) { return passage ? &*passage : nullptr; }
bool are_equal(const Comments& a, const Comments& b);

/// A record's comments that stand outside its text.
struct Surroundings {
    static Surroundings of(const Passage& passage);
    bool operator==(const Surroundings& other) const;

    Comments before{};
    Comments beside{};
    Comments after{};
};

/// What a record takes the place of. The last two are for a merge.
struct Originals {
    std::optional<Passage> own{};
    std::optional<Passage> theirs{};
    std::optional<Passage> base{};
};

/// One record of the new text.
struct Job {
    /// As the backend writes it. For a record that only the old text has, it is the old one.
    Passage standard;
    Originals originals{};
    /// If it is open, it knows where its children came from.
    const Node* node = nullptr;
    /// A neighbour whose style it takes where it has no original.
    std::optional<Passage> model{};
};

/// It points into its job.
struct Plan {
    /// The original to go by, or null.
    const Passage* old = nullptr;
    /// Whether that is copied.
    bool is_unchanged = false;
    /// Null where the record is written in one piece.
    OutlinePtr children{};
    OutlinePtr old_children{};
    Surroundings comments{};
    /// The originals that have just those comments around them, the best first.
    std::vector<const Passage*> commented{};
};

class Planner {
public:
    Planner(const Originals& tops, const Request& asked)
        : request(asked), is_merge(tops.theirs), top_(*tops.own), syntax_(top_.text->syntax) {}

    Plan plan(const Job& job, const Position& position);

    /// As `Outline::of`. Past the limit it gives null too, so ask for the status after the work.
    OutlinePtr outline_of(const Passage& passage);
    /// Whether the record is one of the text's.
    [[nodiscard]] bool is_in_text(const RecordRef& record) const { return &record.source() == &top_.record.source(); }
    /// Where such a record lies, if that can be told.
    std::optional<Passage> locate(const RecordRef& record);
    [[nodiscard]] const Status& status() const { return status_; }

    const Request& request;
    /// If so, nothing moves to another depth, and each side's lines keep their own indentation.
    const bool is_merge;

private:
    [[nodiscard]] bool reads_alike(const Passage& old, const Passage& standard) const;
    [[nodiscard]] bool can_copy(const Passage* old, const Passage& standard, const Position& position) const;
    void plan_value(const Job& job, const Position& position, Plan& plan);
    void plan_comments(const Job& job, const Position& position, Plan& plan);

    const Passage& top_;
    const Syntax& syntax_;
    Status status_;
    /// By where each starts.
    std::map<std::size_t, OutlinePtr> located_;
};

} // namespace cairn::layout
