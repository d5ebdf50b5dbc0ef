import { t } from '../i18n';

/** The examples, easiest first. Each has a picture in web/gallery/. */
export function describeExamples(): [name: string, title: string, about: string][] {
  return [
    ['matrix_sum', t('Add two matrices'), t('A first parallel loop')],
    ['mandelbrot', t('Mandelbrot set'), t('One work-item for each pixel')],
    ['julia', t('Moving fractal'), t('A picture shown in a loop')],
    ['life', t('Game of Life'), t('Steps that stay on the device')],
    ['heat', t('Spreading heat'), t('A stencil with swapped arrays')],
    ['vector_add', t('Add two lists'), t('A first kernel and its launch')],
    ['pi', t('Estimate π'), t('Sum thin slices under a curve')],
    ['matmul_naive', t('Matrix product'), t('A loop inside each work-item')],
    ['blur', t('Blur a picture'), t('Images and samplers')],
    ['nbody', t('Gravity'), t('Every body pulls every other')],
    ['running_average', t('Running average'), t('Local memory and a barrier')],
    ['reduction', t('Sum by halving'), t('A group works together')],
    ['histogram', t('Histogram'), t('Counting with atomics')],
    ['matmul_tiled', t('Tiled matrix product'), t('Tiles in local memory')],
    ['pattern_sum', t('Sum of a list'), t('The reduce pattern')],
    ['pattern_scan', t('Running totals'), t('The scan pattern')],
    ['pattern_sort', t('Sort a list'), t('The sort pattern')],
    ['pattern_matmul', t('Fast matrix product'), t('The product pattern')],
    ['pattern_statistics', t('Describe some numbers'), t('Map, filter and histogram')],
    ['pattern_edges', t('Find edges'), t('Stencil and transpose')],
    ['bfs', t('Search a graph'), t('A loop that the device ends')],
    ['particles', t('Swirling particles'), t('Records in three memory layouts')],
    ['ray_caster', t('Ray caster'), t('A tree of boxes and a queue of rays')],
    ['task_parallel', t('Two tasks at once'), t('Queues and timing')],
    ['device_query', t('Ask the devices'), t('Names, sizes and limits')],
  ];
}
