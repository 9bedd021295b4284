#include "core/engine/operations.h"

#include "core/model/limits.h"

namespace pathfront::inline engine::operations {

FaultKind join(Cell& into, Cell left, Cell right, StringHandles& strings) {
    const std::string joined = strings.text(left) + strings.text(right);
    if (joined.size() > limits::kStringLength && characterCount(joined) > limits::kStringLength) {
        return FaultKind::LongString;
    }
    return store(into, strings.handle(joined));
}

} // namespace pathfront::inline engine::operations
