#pragma once

#include <cairn/block.hpp>

#include <atomic>

namespace cairn::detail {

/// What a stream that was read from XML or JSON knows of its text. Text is *typed* unless it is exactly what `save`
/// writes. In typed text, a missing `$version` and a time without a unit are no marks of an old save.
class TextOrigin {
public:
    using IsWhatSaveWrites = std::function<bool(View root)>;

    explicit TextOrigin(bool is_typed) : answer_(is_typed ? Answer::typed : Answer::saved) {}
    /// `test` takes as long as a save, so it is called only once someone asks.
    TextOrigin(View root, IsWhatSaveWrites test) : stream_size_(root.bytes().size()), test_(std::move(test)) {}

    /// `root` is where the stream lies now.
    [[nodiscard]] bool is_typed(const std::byte* root) const;

private:
    enum class Answer : std::uint8_t { unknown, saved, typed };

    std::size_t stream_size_ = 0;
    IsWhatSaveWrites test_;
    mutable std::atomic<Answer> answer_ = Answer::unknown;
};

} // namespace cairn::detail

namespace cairn::stream {

/// Whether the record was read from typed text.
bool is_typed(const Record& record);

/// What a copy of the record must know, to be read as the record is. Nothing, unless it was read from text.
detail::Scope origin_of(const Record& record);
/// Whether the stream was read from a JSON file that is an array, and so is that array's holder.
bool is_json_array(View root);
/// A path from the stream's root as people know it. In a JSON file that is an array, it starts at the elements.
RecordPath path_in_file(View root, RecordPath path);

/// A copy of records that were read from within `source`.
Block copy_of(View records, const Record& source);

/// Lets a block that was made from `source`, and perhaps from others too, count as typed if any of them is.
void add_text_origin(Block& block, const Record& source);
/// The same, and it also takes what the source knows of its JSON.
void add_origin(Block& block, const Record& source);

} // namespace cairn::stream
