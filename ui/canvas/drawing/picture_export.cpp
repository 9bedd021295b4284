#include "ui/canvas/drawing/picture_export.h"

#include "core/model/input_error.h"
#include "ui/canvas/drawing/canvas.h"
#include "ui/widgets/controls.h"

#include <QDir>

namespace pathfront::inline canvas {

void askToExport(Canvas& canvas, PictureFormat format) {
    const QString suffix = format == PictureFormat::Svg ? "svg" : format == PictureFormat::Png ? "png" : "pdf";
    const Document& document = canvas.document();
    const QDir folder = document.isBundled() || document.path().isEmpty() ? QDir() : QFileInfo(document.path()).dir();
    const QString path =
        askWhereToSave(&canvas, Canvas::tr("Export Diagram"),
                       folder.filePath(QFileInfo(document.fileName()).completeBaseName() + u'.' + suffix), suffix,
                       Canvas::tr("%1 files (*.%2)").arg(suffix.toUpper(), suffix));
    if (path.isEmpty() || !canvas.diagram()) {
        return;
    }
    const auto write = [diagram = canvas.source().diagram(), format, path] {
        try {
            exportPicture(*diagram, format, path);
        } catch (const InputError& error) {
            return QString::fromUtf8(error.what());
        }
        return QString();
    };
    canvas.exporting().start(write, [&canvas](const QString& failure) { canvas.report(failure); });
}

} // namespace pathfront::inline canvas
