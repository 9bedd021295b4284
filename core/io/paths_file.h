#pragma once

#include "core/generate/paths/path.h"

namespace pathfront::inline io {

/// JSON, one path a line: `{"paths": [{"path": ["t1", "t4"], "LP": 2, "NV": 5, ...}]}`.
class PathsText {
public:
    void add(const Model& model, const TransitionPath& path);

    std::string text() const { return "{\"paths\": [" + lines_ + "\n]}\n"; }

private:
    std::string lines_;
};

} // namespace pathfront::inline io
