#include "backend/json/json_parser.hpp"

namespace cairn::backend {

bool can_parse_json() { return false; }

Status parse_json(ByteSource& /*source*/, JsonHandler& /*handler*/, const LoadOptions& /*options*/) {
    return Error(ErrorCode::invalid, "is JSON, but Cairn was built without the feature `json`, which needs RapidJSON");
}

} // namespace cairn::backend
