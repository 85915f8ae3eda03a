/** Why a code, a file or a list changes nothing. The message is a key under `class.refused`. */
export class Refusal extends Error {}
