Promise.all([import("thoughtgraph"), import("thoughtgraph/testing")]).then(async ([{ solve }, { simulatedModel }]) => {
  const problem = { task: "sorting", input: { numbers: [8, 3, 5] } };
  const { status, answer } = await solve(problem, { model: simulatedModel() });
  console.log(JSON.stringify({ status, answer }));
});
