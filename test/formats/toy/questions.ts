import { z } from 'zod';
import { defineQuestion } from '../../../src/core/question.ts';
import { bannersOf } from './index.ts';

export const countBanners = defineQuestion({
  route: 'POST /banners/count',
  heading: 'Banners',
  summary: 'Count the banners of a colour',
  input: z.strictObject({ colour: z.string() }),
  output: { id: 'BannerCount', description: 'How many, and who counted.', shape: { count: z.int(), process: z.int() } },
  isQuick: () => false,
  answer: (set, { colour }) => ({
    count: bannersOf(set).filter((banner) => banner.colour === colour).length,
    process: process.pid,
  }),
});
