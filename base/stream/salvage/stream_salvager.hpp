#pragma once

#include "stream/salvage/partial_stream.hpp"
#include "stream/salvage/salvage_writer.hpp"

namespace cairn::stream {

/// Walks the records of a stream with holes.
class StreamSalvager {
public:
    StreamSalvager(const PartialStream& partial, const LoadOptions& options, LostValues lost_values);

    /// Fails with `why_damaged` if nothing can be rescued.
    Result<Salvaged> run(const Error& why_damaged);

    /// Tells the writer of one record, or of all that is known inside it.
    void salvage_record(std::string_view id, const Child& record);
    [[nodiscard]] const Limits& limits() const { return options_.limits; }

    const PartialStream& stream;
    SalvageWriter writer;

private:
    bool put_if_valid(std::string_view id, Type type, Bytes value);
    void salvage_records(Range records);

    const LoadOptions& options_;
};

/// The error of a salvage that found nothing.
Error nothing_to_rescue(const Error& why_damaged);

} // namespace cairn::stream
