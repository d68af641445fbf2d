declare module 'jstat' {
  const jStat: {
    normal: { cdf(x: number, mean: number, deviation: number): number };
    studentt: { inv(probability: number, degrees: number): number };
  };
  export default jStat;
}
