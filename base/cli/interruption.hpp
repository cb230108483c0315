#pragma once

#include <cairn/byte_stream.hpp>

#include <functional>

// Lets Ctrl-C end the command without leaving a temporary file behind.
namespace cairn::cli {

/// Runs `work`, and holds back an interruption until it returns. A second one ends the command at once.
Status with_interruption_deferred(const std::function<Status()>& work);

/// Passes bytes on, and fails once an interruption is being held back.
class InterruptibleSink final : public ByteSink {
public:
    explicit InterruptibleSink(ByteSink& sink) : sink_(sink) {}
    Status write(Bytes bytes) override;

private:
    ByteSink& sink_;
};

} // namespace cairn::cli
