#include "ui/diagram/model_picture.h"

#include "ui/diagram/layout/arrange.h"
#include "ui/diagram/painting/picture.h"

namespace pathfront::inline diagram {

std::string modelPicture(const SyntaxTree& tree) {
    const auto content = std::make_shared<const DiagramContent>(readContent(tree, LabelMode::Whole));
    const Diagram diagram(content, completeLayout(*content, storedPlacement(tree)).placement);
    return pictureOf(diagram, PictureFormat::Svg).toStdString();
}

} // namespace pathfront::inline diagram
