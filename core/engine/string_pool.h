#pragma once

#include "core/engine/cells.h"

#include <unordered_map>

namespace pathfront::inline engine {

/// Numbers strings in the order in which they come, each once.
class StringPool {
public:
    /// -1 if it is not there.
    Cell find(const std::string& text) const {
        const auto found = indices_.find(text);
        return found == indices_.end() ? -1 : found->second;
    }

    Cell add(const std::string& text) {
        const auto [found, fresh] = indices_.emplace(text, std::ssize(texts_));
        if (fresh) {
            texts_.push_back(text);
        }
        return found->second;
    }

    void clear() {
        if (!texts_.empty()) {
            texts_.clear();
            indices_.clear();
        }
    }

    const std::vector<std::string>& texts() const { return texts_; }

private:
    std::vector<std::string> texts_;
    std::unordered_map<std::string, Cell> indices_;
};

/// Gives each string the one handle that Cells describes, so that strings are equal exactly when their cells are.
class StringHandles {
public:
    explicit StringHandles(const StringPool& literals) : literals_(&literals) {}

    Cell handle(const std::string& text) {
        const Cell literal = literals_->find(text);
        return literal >= 0 ? literal : ~made_.add(text);
    }

    const std::string& text(Cell handle) const {
        return handle >= 0 ? literals_->texts()[handle] : made_.texts()[~handle];
    }

    /// Those that are not literals.
    const std::vector<std::string>& made() const { return made_.texts(); }

    void forgetMade() { made_.clear(); }

private:
    const StringPool* literals_;
    StringPool made_;
};

} // namespace pathfront::inline engine
