#pragma once

#include "ui/diagram/painting/content.h"
#include "ui/diagram/painting/placement.h"

namespace pathfront::inline diagram {

/// UML draws one arrow for several triggers. So three or more transitions with the same ends are laid out as one, whose
/// label is a block of all theirs.
class Bundles {
public:
    explicit Bundles(const DiagramContent& content);

    /// With only the first transition of each bundle.
    const std::shared_ptr<const DiagramContent>& content() const { return content_; }

    /// Gives all transitions of a bundle its route, and each a place in its block.
    Placement unbundled(Placement placement) const;

private:
    struct Member {
        ElementId id = 0;
        QPointF offset; ///< of its label from the centre of the block
    };

    QSizeF addBundle(const DiagramContent& content, const std::vector<int>& transitions);

    std::shared_ptr<const DiagramContent> content_;
    std::vector<std::vector<Member>> bundles_;
};

} // namespace pathfront::inline diagram
