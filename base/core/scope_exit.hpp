#pragma once

#include "core/exceptions.hpp"

#include <utility>

namespace cairn::core {

/// Runs a clean-up when the scope ends, by a return or by an exception, unless it was released.
/// A clean-up that throws, as for lack of memory, is given up.
template <class CleanUp>
class ScopeExit {
public:
    explicit ScopeExit(CleanUp clean_up) : clean_up_(std::move(clean_up)) {}
    ScopeExit(const ScopeExit&) = delete;
    ScopeExit& operator=(const ScopeExit&) = delete;
    ~ScopeExit() {
        if (is_armed_) catching(clean_up_);
    }

    void release() { is_armed_ = false; }

private:
    CleanUp clean_up_;
    bool is_armed_ = true;
};

} // namespace cairn::core
