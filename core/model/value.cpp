#include "core/model/value.h"

namespace pathfront {

bool Value::operator==(const Value& other) const {
    return data == other.data;
}

} // namespace pathfront
