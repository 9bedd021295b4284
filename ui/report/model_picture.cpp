#include "ui/report/model_picture.h"

#include "ui/arrange/arrange.h"
#include "ui/render/picture.h"

namespace pathfront {

std::string modelPicture(const SyntaxTree& tree) {
    const auto content = std::make_shared<const DiagramContent>(readContent(tree, LabelMode::Whole));
    const Diagram diagram(content, completeLayout(*content, storedPlacement(tree)).placement);
    return pictureOf(diagram, PictureFormat::Svg).toStdString();
}

} // namespace pathfront
