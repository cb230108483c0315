#pragma once

#include <cairn/block.hpp>
#include <cairn/byte_stream.hpp>

namespace cairn {

/// One way to store a stream. Implement it for a form of your own, and name it in the options of `save` and `load`,
/// which add the file's name to errors and check the limits before `write`.
class CAIRN_API Backend {
public:
    virtual ~Backend();

    /// Whether data that begins with `start` is in this form. It gets at least 64 bytes, unless the data is shorter.
    [[nodiscard]] virtual bool recognises(Bytes start) const = 0;
    virtual Result<void> write(View view, ByteSink& sink, const SaveOptions& options) const = 0;
    /// Reads `source` to its end.
    virtual Result<Block> read(ByteSource& source, const LoadOptions& options) const = 0;
};

/// A frame or a packed file, in gzip. It also reads them without the gzip.
class CAIRN_API BinaryBackend final : public Backend {
public:
    [[nodiscard]] bool recognises(Bytes start) const override;
    Result<void> write(View view, ByteSink& sink, const SaveOptions& options) const override;
    Result<Block> read(ByteSource& source, const LoadOptions& options) const override;
};

/// One record a line, streamed in both directions.
class CAIRN_API XmlBackend final : public Backend {
public:
    /// Whatever isn't binary can be XML. `load` asks the JSON backend first.
    [[nodiscard]] bool recognises(Bytes start) const override;
    Result<void> write(View view, ByteSink& sink, const SaveOptions& options) const override;
    Result<Block> read(ByteSource& source, const LoadOptions& options) const override;

    /// The line of the record at `path`, or else of its nearest parent. 0 if the data isn't XML.
    static std::size_t line_of(ByteSource& source, const RecordPath& path, const Limits& limits = {});
};

/// JSON, streamed in both directions. Reading needs the build's `json` feature.
class CAIRN_API JsonBackend final : public Backend {
public:
    [[nodiscard]] bool recognises(Bytes start) const override;
    Result<void> write(View view, ByteSink& sink, const SaveOptions& options) const override;
    Result<Block> read(ByteSource& source, const LoadOptions& options) const override;
};

} // namespace cairn
