#include "stream/delta/script_reader.hpp"

#include <algorithm>

namespace cairn::stream::delta {
namespace {

/// What one step gives: bytes of the base, of the data, or the sums of both.
struct Terms {
    Bytes source{};
    Bytes data{};

    [[nodiscard]] std::size_t size() const { return std::max(source.size(), data.size()); }
};

class StepReader {
public:
    StepReader(const Areas& areas, Bytes base) : rest_(areas), base_(base) {}

    [[nodiscard]] bool is_at_end() const { return rest_.script.empty(); }
    [[nodiscard]] bool has_data_left() const { return !rest_.data.empty(); }

    /// Nothing for a malformed step. A control step gives no bytes.
    std::optional<Terms> next() {
        const std::optional<std::uint64_t> word = take_varint(rest_.script);
        if (!word) return std::nullopt;
        const auto step = static_cast<Step>(*word % (1U << step_bits));
        const std::uint64_t number = *word >> step_bits;
        if (step == Step::control) return follow_control(number) ? std::optional(Terms()) : std::nullopt;

        const std::uint64_t size = number * width_;
        const bool reads_base = step != Step::insert;
        const bool reads_data = step != Step::copy;
        if (size == 0 || (reads_base && size > base_.size() - position_) || (reads_data && size > rest_.data.size()))
            return std::nullopt;
        const Terms terms{base_.subspan(position_, reads_base ? static_cast<std::size_t>(size) : 0),
                          rest_.data.first(reads_data ? static_cast<std::size_t>(size) : 0)};
        position_ += terms.source.size();
        rest_.data = rest_.data.subspan(terms.data.size());
        return terms;
    }

    /// What is added to each of the first codes, while the base is recoded.
    Bytes recoding;

private:
    bool follow_control(std::uint64_t number) {
        if (number > static_cast<std::uint64_t>(Control::end_recode)) return false;
        switch (static_cast<Control>(number)) {
        case Control::seek: return seek();
        case Control::recode: return start_recoding();
        case Control::end_recode: recoding = {}; return true;
        default: width_ = 1U << number; return true;
        }
    }

    bool seek() {
        const std::optional<std::uint64_t> zigzag = take_varint(rest_.script);
        if (!zigzag) return false;
        const bool is_back = *zigzag % 2 == 1;
        const std::uint64_t distance = (*zigzag + 1) / 2 * width_;
        if (distance > (is_back ? position_ : base_.size() - position_)) return false;
        position_ = static_cast<std::size_t>(is_back ? position_ - distance : position_ + distance);
        return true;
    }

    bool start_recoding() {
        const std::optional<std::uint64_t> count = take_varint(rest_.script);
        if (!count || *count > std::min(CodeMap().size(), rest_.script.size())) return false;
        recoding = rest_.script.first(static_cast<std::size_t>(*count));
        rest_.script = rest_.script.subspan(recoding.size());
        return true;
    }

    Areas rest_;
    Bytes base_;
    std::size_t position_ = 0;
    unsigned width_ = 1;
};

void copy_recoded(Bytes source, Bytes recoding, std::byte* to) {
    if (recoding.empty()) {
        std::ranges::copy(source, to);
        return;
    }
    std::ranges::transform(source, to, [recoding](std::byte code) {
        const auto index = static_cast<std::size_t>(code);
        return index < recoding.size() ? sum(code, recoding[index]) : code;
    });
}

} // namespace

std::optional<std::uint64_t> check_steps(const Areas& areas, Bytes base) {
    StepReader steps(areas, base);
    std::uint64_t size = 0;
    while (!steps.is_at_end() && size <= UINT32_MAX) {
        const std::optional<Terms> terms = steps.next();
        if (!terms) return std::nullopt;
        size += terms->size();
    }
    return steps.has_data_left() ? std::nullopt : std::optional(size);
}

void run_steps(const Areas& areas, Bytes base, std::byte* result) {
    for (StepReader steps(areas, base); !steps.is_at_end();) {
        const Terms terms = steps.next().value_or(Terms());
        if (terms.source.empty()) {
            std::ranges::copy(terms.data, result);
        } else {
            copy_recoded(terms.source, steps.recoding, result);
            std::ranges::transform(terms.data, std::span(result, terms.size()), result, sum);
        }
        result += terms.size();
    }
}

} // namespace cairn::stream::delta
