#pragma once

#include <zip.h>

namespace cairn::content {

/// A `zip_error_t`, set up and cleaned up as libzip requires.
class ZipError {
public:
    ZipError() { zip_error_init(&error_); }
    ZipError(const ZipError&) = delete;
    ZipError& operator=(const ZipError&) = delete;
    ~ZipError() { zip_error_fini(&error_); }

    zip_error_t* get() { return &error_; }

private:
    zip_error_t error_{};
};

} // namespace cairn::content
