-- CreateIndex
CREATE INDEX "File_content_idx" ON "File"("sha256", "versionId") WHERE (kind <> 'asset'::"FileKind");

-- CreateIndex
CREATE INDEX "Project_kind_game_slug_idx" ON "Project"("kind", "game", "slug");

-- CreateIndex
CREATE INDEX "Project_kind_game_updatedAt_slug_idx" ON "Project"("kind", "game", "updatedAt", "slug");
