import { form, plugins, searchForms } from '../formats/plugins/questions.ts';
import type { Routes } from './rest.ts';

export const formsRoutes: Routes = (rest) => {
  rest.operation('POST /forms/search', searchForms);
  rest.operation('POST /forms/lookup', form);
  rest.operation('POST /forms/plugins', plugins);
};
