#pragma once

#include <utility>

namespace cairn::core {

/// Runs a clean-up when the scope ends, by a return or by an exception, unless it was released.
template <class CleanUp>
class ScopeExit {
public:
    explicit ScopeExit(CleanUp clean_up) : clean_up_(std::move(clean_up)) {}
    ScopeExit(const ScopeExit&) = delete;
    ScopeExit& operator=(const ScopeExit&) = delete;
    ~ScopeExit() {
        if (is_armed_) clean_up_();
    }

    void release() { is_armed_ = false; }

private:
    CleanUp clean_up_;
    bool is_armed_ = true;
};

} // namespace cairn::core
