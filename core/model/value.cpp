#include "core/model/value.h"

namespace pathfront {

bool Value::operator==(const Value& other) const = default;

} // namespace pathfront
