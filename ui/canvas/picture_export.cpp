#include "ui/canvas/picture_export.h"

#include "core/model/input_error.h"
#include "ui/canvas/canvas.h"
#include "ui/document/background.h"

#include <QFileDialog>

namespace pathfront {

void askToExport(Canvas& canvas, PictureFormat format) {
    const QString suffix = format == PictureFormat::Svg ? "svg" : format == PictureFormat::Png ? "png" : "pdf";
    const Document& document = canvas.document();
    const QDir folder = document.isBundled() || document.path().isEmpty() ? QDir() : QFileInfo(document.path()).dir();
    QFileDialog dialog(&canvas, Canvas::tr("Export Diagram"),
                       folder.filePath(QFileInfo(document.fileName()).completeBaseName() + u'.' + suffix),
                       Canvas::tr("%1 files (*.%2)").arg(suffix.toUpper(), suffix));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    if (dialog.exec() != QDialog::Accepted || !canvas.diagram()) {
        return;
    }
    const auto write = [diagram = canvas.source().diagram(), format, path = dialog.selectedFiles().first()] {
        try {
            exportPicture(*diagram, format, path);
        } catch (const InputError& error) {
            return QString::fromUtf8(error.what());
        }
        return QString();
    };
    runInBackground(&canvas, write, [&canvas](const QString& failure) { canvas.report(failure); });
}

} // namespace pathfront
