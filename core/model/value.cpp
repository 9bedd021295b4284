#include "core/model/value.h"

namespace pathfront::inline model {

bool Value::operator==(const Value& other) const {
    return data == other.data;
}

} // namespace pathfront::inline model
