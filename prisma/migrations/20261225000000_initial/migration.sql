-- CreateEnum
CREATE TYPE "ProjectKind" AS ENUM ('mod', 'pack');

-- CreateEnum
CREATE TYPE "Game" AS ENUM ('skyrim', 'fallout4');

-- CreateEnum
CREATE TYPE "FileKind" AS ENUM ('stored', 'indexed', 'asset');

-- CreateTable
CREATE TABLE "Account" (
    "id" SERIAL NOT NULL,
    "name" TEXT NOT NULL,
    "admin" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Account_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Token" (
    "id" SERIAL NOT NULL,
    "accountId" INTEGER NOT NULL,
    "sha256" TEXT NOT NULL,
    "label" TEXT NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Token_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Project" (
    "id" SERIAL NOT NULL,
    "kind" "ProjectKind" NOT NULL,
    "slug" TEXT NOT NULL,
    "ownerId" INTEGER NOT NULL,
    "private" BOOLEAN NOT NULL DEFAULT false,
    "game" "Game",
    "description" TEXT NOT NULL DEFAULT '',
    "author" TEXT NOT NULL DEFAULT '',
    "searchTerms" TEXT[],
    "latestVersion" TEXT,
    "latestRevision" INTEGER,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "takenDownAt" TIMESTAMP(3),
    "takedownReason" TEXT,

    CONSTRAINT "Project_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Maintainer" (
    "projectId" INTEGER NOT NULL,
    "accountId" INTEGER NOT NULL,

    CONSTRAINT "Maintainer_pkey" PRIMARY KEY ("projectId","accountId")
);

-- CreateTable
CREATE TABLE "Version" (
    "id" SERIAL NOT NULL,
    "modId" INTEGER NOT NULL,
    "version" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "fileCount" INTEGER NOT NULL,
    "size" BIGINT NOT NULL,
    "storedSize" INTEGER NOT NULL,
    "renewals" INTEGER NOT NULL DEFAULT 0,
    "choice" TEXT,
    "publisherId" INTEGER NOT NULL,
    "publishedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "yankedAt" TIMESTAMP(3),
    "yankReason" TEXT,
    "rulesVersion" INTEGER NOT NULL DEFAULT 0,
    "errors" INTEGER,
    "warnings" INTEGER,

    CONSTRAINT "Version_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "File" (
    "versionId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "path" TEXT NOT NULL,
    "pathHash" TEXT NOT NULL,
    "sha256" TEXT NOT NULL,
    "size" BIGINT NOT NULL,
    "kind" "FileKind" NOT NULL,
    "blobSha256" TEXT,

    CONSTRAINT "File_pkey" PRIMARY KEY ("versionId","position")
);

-- CreateTable
CREATE TABLE "Blob" (
    "sha256" TEXT NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "Blob_pkey" PRIMARY KEY ("sha256")
);

-- CreateTable
CREATE TABLE "Requirement" (
    "versionId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "requiredId" INTEGER NOT NULL,
    "listedAt" INTEGER,

    CONSTRAINT "Requirement_pkey" PRIMARY KEY ("versionId","position")
);

-- CreateTable
CREATE TABLE "Report" (
    "versionId" INTEGER NOT NULL,
    "diagnostics" TEXT NOT NULL,

    CONSTRAINT "Report_pkey" PRIMARY KEY ("versionId")
);

-- CreateTable
CREATE TABLE "Use" (
    "versionId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "subject" TEXT NOT NULL,
    "detail" TEXT NOT NULL,

    CONSTRAINT "Use_pkey" PRIMARY KEY ("versionId","position")
);

-- CreateTable
CREATE TABLE "Revision" (
    "id" SERIAL NOT NULL,
    "packId" INTEGER NOT NULL,
    "revision" INTEGER NOT NULL,
    "modCount" INTEGER NOT NULL,
    "plugins" TEXT,
    "note" TEXT NOT NULL DEFAULT '',
    "authorId" INTEGER NOT NULL,
    "createdAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Revision_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Pin" (
    "revisionId" INTEGER NOT NULL,
    "position" INTEGER NOT NULL,
    "versionId" INTEGER NOT NULL,

    CONSTRAINT "Pin_pkey" PRIMARY KEY ("revisionId","position")
);

-- CreateTable
CREATE TABLE "Review" (
    "packId" INTEGER NOT NULL,
    "findingId" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "note" TEXT NOT NULL,
    "reviewerId" INTEGER NOT NULL,
    "reviewedAt" TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "Review_pkey" PRIMARY KEY ("packId","findingId","fingerprint")
);

-- CreateIndex
CREATE UNIQUE INDEX "Account_name_key" ON "Account"("name");

-- CreateIndex
CREATE UNIQUE INDEX "Token_sha256_key" ON "Token"("sha256");

-- CreateIndex
CREATE INDEX "Token_accountId_idx" ON "Token"("accountId");

-- CreateIndex
CREATE INDEX "Project_kind_updatedAt_slug_idx" ON "Project"("kind", "updatedAt", "slug");

-- CreateIndex
CREATE INDEX "Project_searchTerms_idx" ON "Project" USING GIN ("searchTerms");

-- CreateIndex
CREATE UNIQUE INDEX "Project_kind_slug_key" ON "Project"("kind", "slug");

-- CreateIndex
CREATE INDEX "Maintainer_accountId_idx" ON "Maintainer"("accountId");

-- CreateIndex
CREATE INDEX "Version_modId_id_idx" ON "Version"("modId", "id");

-- CreateIndex
CREATE INDEX "Version_rulesVersion_idx" ON "Version"("rulesVersion");

-- CreateIndex
CREATE UNIQUE INDEX "Version_modId_version_key" ON "Version"("modId", "version");

-- CreateIndex
CREATE INDEX "File_sha256_versionId_idx" ON "File"("sha256", "versionId");

-- CreateIndex
CREATE INDEX "File_blobSha256_idx" ON "File"("blobSha256");

-- CreateIndex
CREATE UNIQUE INDEX "File_versionId_pathHash_key" ON "File"("versionId", "pathHash");

-- CreateIndex
CREATE INDEX "Requirement_requiredId_idx" ON "Requirement"("requiredId");

-- CreateIndex
CREATE INDEX "Use_subject_versionId_position_idx" ON "Use"("subject", "versionId", "position");

-- CreateIndex
CREATE UNIQUE INDEX "Revision_packId_revision_key" ON "Revision"("packId", "revision");

-- AddForeignKey
ALTER TABLE "Token" ADD CONSTRAINT "Token_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Project" ADD CONSTRAINT "Project_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES "Account"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Maintainer" ADD CONSTRAINT "Maintainer_projectId_fkey" FOREIGN KEY ("projectId") REFERENCES "Project"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Maintainer" ADD CONSTRAINT "Maintainer_accountId_fkey" FOREIGN KEY ("accountId") REFERENCES "Account"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Version" ADD CONSTRAINT "Version_modId_fkey" FOREIGN KEY ("modId") REFERENCES "Project"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Version" ADD CONSTRAINT "Version_publisherId_fkey" FOREIGN KEY ("publisherId") REFERENCES "Account"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "File" ADD CONSTRAINT "File_versionId_fkey" FOREIGN KEY ("versionId") REFERENCES "Version"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "File" ADD CONSTRAINT "File_blobSha256_fkey" FOREIGN KEY ("blobSha256") REFERENCES "Blob"("sha256") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Requirement" ADD CONSTRAINT "Requirement_versionId_fkey" FOREIGN KEY ("versionId") REFERENCES "Version"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Requirement" ADD CONSTRAINT "Requirement_requiredId_fkey" FOREIGN KEY ("requiredId") REFERENCES "Version"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Report" ADD CONSTRAINT "Report_versionId_fkey" FOREIGN KEY ("versionId") REFERENCES "Version"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Use" ADD CONSTRAINT "Use_versionId_fkey" FOREIGN KEY ("versionId") REFERENCES "Version"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Revision" ADD CONSTRAINT "Revision_packId_fkey" FOREIGN KEY ("packId") REFERENCES "Project"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Revision" ADD CONSTRAINT "Revision_authorId_fkey" FOREIGN KEY ("authorId") REFERENCES "Account"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Pin" ADD CONSTRAINT "Pin_revisionId_fkey" FOREIGN KEY ("revisionId") REFERENCES "Revision"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Pin" ADD CONSTRAINT "Pin_versionId_fkey" FOREIGN KEY ("versionId") REFERENCES "Version"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Review" ADD CONSTRAINT "Review_packId_fkey" FOREIGN KEY ("packId") REFERENCES "Project"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Review" ADD CONSTRAINT "Review_reviewerId_fkey" FOREIGN KEY ("reviewerId") REFERENCES "Account"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- Lists are ordered by these, in the same way whatever the database's locale.
ALTER TABLE "Account" ALTER COLUMN "name" TYPE TEXT COLLATE "C";
ALTER TABLE "Project" ALTER COLUMN "slug" TYPE TEXT COLLATE "C";

-- Every search would have to read the whole pending list.
ALTER INDEX "Project_searchTerms_idx" SET (fastupdate = off);

-- A large blob is read in slices. If it were compressed, each slice would unpack all that comes before it.
ALTER TABLE "Blob" ALTER COLUMN "bytes" SET STORAGE EXTERNAL;
