#include "ui/diagram/model_picture.h"

#include "ui/diagram/layout/arrange.h"
#include "ui/diagram/layout/room.h"
#include "ui/diagram/painting/picture.h"

namespace pathfront::inline diagram {

std::string modelPicture(const SyntaxTree& tree) {
    const auto content = std::make_shared<const DiagramContent>(readContent(tree, LabelMode::Whole));
    const Placement stored = storedPlacement(tree);
    Diagram diagram(content, completeLayout(*content, stored).placement);
    // Positions without a single route come from an import, and were meant for another tool's boxes.
    if (content->isChart && !stored.centres.empty() && stored.routes.empty() && isCrowded(diagram)) {
        diagram = {content, tidied(diagram)};
    }
    return pictureOf(diagram, PictureFormat::Svg).toStdString();
}

} // namespace pathfront::inline diagram
