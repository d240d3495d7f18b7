-- AlterTable
ALTER TABLE "Project" ADD COLUMN "packId" INTEGER;

-- AlterTable
ALTER TABLE "Version" ADD COLUMN "adjusts" TEXT;

-- CreateIndex
CREATE INDEX "Project_packId_idx" ON "Project"("packId") WHERE ("packId" IS NOT NULL);

-- AddForeignKey
ALTER TABLE "Project" ADD CONSTRAINT "Project_packId_fkey" FOREIGN KEY ("packId") REFERENCES "Project"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- A project is also found by its owner's name. An account name is ASCII, so these are the terms that a publish would add.
UPDATE "Project" p
SET "searchTerms" = ARRAY(
  SELECT unnest(p."searchTerms")
  UNION
  SELECT left(word, size)
  FROM regexp_split_to_table(a.name || '-' || regexp_replace(a.name, '([a-z])([0-9])', '\1-\2', 'g'), '[-_]') AS word,
    generate_series(1, least(length(word), 16)) AS size)
FROM "Account" a
WHERE a.id = p."ownerId" AND p."takenDownAt" IS NULL;
